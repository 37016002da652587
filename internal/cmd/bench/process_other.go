//go:build !(unix && (amd64 || arm64))

package main

import (
	"os"
	"os/exec"
)

func stopWithChildren(*exec.Cmd) {}

func peakMemory(*os.ProcessState) int64 { return 0 }
