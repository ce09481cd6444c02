//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the user and group of the one that it replaces, as when root runs in a
// container on a user's checkout.
func keepOwner(file *os.File, old fs.FileInfo) error {
	made, err := file.Stat()
	if err != nil {
		return err
	}
	was, is := old.Sys().(*syscall.Stat_t), made.Sys().(*syscall.Stat_t)
	if was.Uid == is.Uid && was.Gid == is.Gid {
		return nil
	}
	// A user's own file may be in a group that the user cannot give files to.
	if file.Chown(int(was.Uid), int(was.Gid)) != nil && was.Uid != is.Uid {
		return errors.New("the file belongs to another user, and would change hands")
	}
	return nil
}
