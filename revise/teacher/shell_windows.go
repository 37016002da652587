package teacher

import (
	"os/exec"
	"syscall"
)

// shell passes the line on as it stands, since cmd has its own rules for quotes.
func shell(line string) *exec.Cmd {
	process := exec.Command("cmd")
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`}
	return process
}

func kill(process *exec.Cmd) {
	_ = process.Process.Kill() // fails only if it has ended
}
