// Package atomicfile replaces files so that no reader, and no crash, sees one half written.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Write gives each named file its new contents. It writes them all beside their places before it
// renames the first, so a full disk or a read-only file changes none. An existing file keeps its
// owner and permissions, and a symbolic link is followed.
func Write(files map[string][]byte) error {
	type staged struct{ name, temporary, target string }
	var all []staged
	defer func() {
		for _, s := range all {
			_ = os.Remove(s.temporary) // gone already, if all went well
		}
	}()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := name
		if resolved, err := filepath.EvalSymlinks(name); err == nil {
			target = resolved
		}
		// The go command ignores a name that starts with a dot.
		temporary := filepath.Join(filepath.Dir(target), ".kubevet-"+rand.Text())
		all = append(all, staged{name, temporary, target})
		if err := stage(temporary, target, files[name]); err != nil {
			return failure(name, err)
		}
	}
	for _, s := range all {
		if err := os.Rename(s.temporary, s.target); err != nil {
			return failure(s.name, err)
		}
	}
	return nil
}

func stage(temporary, target string, data []byte) error {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("not a regular file")
	case old.Mode().Perm()&0o200 == 0:
		return errors.New("the file is read-only")
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = cmp.Or(keepOwner(file, old), file.Chmod(old.Mode().Perm()))
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// failure names the user's file, not the temporary one.
func failure(name string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
