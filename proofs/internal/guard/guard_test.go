package guard

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const scratchVariable = "GUARD_TEST_SCRATCH"

func TestMain(m *testing.M) {
	Main()
	if scratch := os.Getenv(scratchVariable); scratch != "" {
		fmt.Println(serve(scratch))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// serve plays a test that has started a server, as envtest does, in a process group of its own.
func serve(scratch string) error {
	shell, err := Wrap(scratch, "/bin/sh")
	if err != nil {
		return err
	}
	server := exec.Command(shell, "-c", "echo serving; exec sleep 3600")
	server.Stdout = os.Stdout
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return server.Run()
}

func TestNothingOutlivesAKilledTest(t *testing.T) {
	scratch := filepath.Join(t.TempDir(), "it's scratch")
	if err := os.Mkdir(scratch, 0o700); err != nil {
		t.Fatal(err)
	}
	test := exec.Command(os.Args[0])
	test.Env = append(os.Environ(), scratchVariable+"="+scratch)
	pipe, err := test.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := test.Start(); err != nil {
		t.Fatal(err)
	}
	output := bufio.NewReader(pipe)
	if line, err := output.ReadString('\n'); line != "serving\n" {
		t.Fatalf("the server did not start: %q, %v", line, err)
	}

	if err := test.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	// The guard and the server both hold the pipe open, so it ends when the last of them does.
	if _, err := io.Copy(io.Discard, output); err != nil {
		t.Fatal(err)
	}
	if err := test.Wait(); err == nil {
		t.Error("the test ended before it was killed")
	}
	if _, err := os.Stat(scratch); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the scratch directory is still there: %v", err)
	}
}
