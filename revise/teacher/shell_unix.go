//go:build unix

package teacher

import (
	"os/exec"
	"syscall"
)

// shell gives the command a process group of its own, so that kill reaches the
// programs that the shell starts.
func shell(line string) *exec.Cmd {
	process := exec.Command("/bin/sh", "-c", line)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return process
}

func kill(process *exec.Cmd) {
	_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) // fails only if it has ended
}
