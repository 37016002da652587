//go:build unix && (amd64 || arm64)

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// stopWithChildren makes the time limit end the solvers that a peer has started too.
func stopWithChildren(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}

func peakMemory(state *os.ProcessState) int64 {
	used, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok:
		return 0
	case runtime.GOOS == "darwin":
		return used.Maxrss
	}
	return used.Maxrss << 10
}
