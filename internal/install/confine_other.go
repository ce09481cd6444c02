//go:build !linux

package install

import "os/exec"

const canCutNetwork = false

func runConfined(cmd *exec.Cmd, _ bool) error { return cmd.Run() }
