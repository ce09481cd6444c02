package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// renderersIn returns the entries of /proc whose processes render a chart below a directory.
func renderersIn(dir string) []string {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	return slices.DeleteFunc(processes, func(process string) bool {
		if at, _ := os.Readlink(process + "/cwd"); !strings.HasPrefix(at, dir) {
			return true
		}
		line, _ := os.ReadFile(process + "/cmdline")
		return !strings.Contains(string(line), "template")
	})
}

func TestASignalLeavesNoChildAndNoFile(t *testing.T) {
	p := newProject(t, files{
		"go.mod": goMod, "p.go": clean, "prod.yaml": "token: a\n", ".kubevet.yaml": "installs: [{path: chart, values: [prod.yaml]}]\n",
		"chart/Chart.yaml":       "{apiVersion: v2, name: a, version: 1.0.0}",
		"chart/templates/a.yaml": "{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}",
	})
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		scratch := t.TempDir()
		cmd := exec.CommandContext(t.Context(), self)
		cmd.Dir, cmd.Env = p.dir, slices.Concat(baseEnv, []string{"TMPDIR=" + scratch, "GOTMPDIR=" + t.TempDir()})
		p.check(cmd.Start())
		for start := time.Now(); len(renderersIn(scratch)) == 0; time.Sleep(20 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatal("helm did not start")
			}
		}
		p.check(cmd.Process.Signal(signal))
		if err := cmd.Wait(); cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != signal {
			t.Errorf("%v: it ended with %v", signal, err)
		}
		if left, _ := os.ReadDir(scratch); len(left)+len(renderersIn(scratch)) > 0 {
			t.Errorf("%v left the files %v and the processes %v", signal, left, renderersIn(scratch))
		}
	}
}
