// Package guard ties the life of a process to that of the test binary.
//
// envtest puts each server in a process group of its own, so an interrupt does not reach it, and a test that panics,
// times out or is killed runs no clean-up. Here each process runs under a second copy of the test binary, which kills
// it as soon as the first copy is gone.
package guard

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// marker is the first argument of a guard. The test's process ID, its scratch directory and the command follow.
const marker = "-guard"

// Wrap writes into scratch an executable that runs the given one under a guard, and returns its path.
// A guard that outlives the test removes scratch.
func Wrap(scratch, executable string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	words := []string{self, marker, strconv.Itoa(os.Getpid()), scratch, executable}
	for i, word := range words {
		words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	path := filepath.Join(scratch, filepath.Base(executable))
	return path, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nexec %s \"$@\"\n", strings.Join(words, " ")), 0o700)
}

// Main does not return if this process is a guard. TestMain calls it first.
func Main() {
	if len(os.Args) < 5 || os.Args[1] != marker {
		return
	}
	err := run(os.Args[2], os.Args[3], os.Args[4:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "guard:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(testPID, scratch string, command []string) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()

	// Nothing that runs here has state worth a graceful stop.
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case err := <-exited:
			return err
		case <-signals:
			_ = cmd.Process.Kill() // fails only if it has ended already
		case <-tick:
			if strconv.Itoa(os.Getppid()) != testPID {
				_ = cmd.Process.Kill()
				return errors.Join(<-exited, os.RemoveAll(scratch))
			}
		}
	}
}
