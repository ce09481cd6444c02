//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	unit := 1024.0
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return int64(unit * float64(state.SysUsage().(*syscall.Rusage).Maxrss))
}
