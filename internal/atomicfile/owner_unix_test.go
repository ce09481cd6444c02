//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestKeepsOwner(t *testing.T) {
	// Root may give a file to anyone, and another user to one of their own groups.
	user, group := 4321, 8765
	if os.Getuid() != 0 {
		groups, err := os.Getgroups()
		must(t, err)
		user, group = os.Getuid(), append([]int{os.Getgid()}, groups...)[len(groups)]
	}
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	must(t, os.Chown(file, user, group))
	must(t, Write(map[string][]byte{file: []byte("new")}))

	info, err := os.Stat(file)
	must(t, err)
	if got := info.Sys().(*syscall.Stat_t); int(got.Uid) != user || int(got.Gid) != group {
		t.Errorf("the file belongs to %d:%d, want %d:%d", got.Uid, got.Gid, user, group)
	}
}
