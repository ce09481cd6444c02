// Package revision copies the files of a git commit to a scratch directory, and writes nothing into the repository.
package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Copy is the files of one commit.
type Copy struct {
	// Root is the copy's top directory, and Dir the one in it that stands for the directory it was asked for from.
	Root, Dir string
	scratch   string
}

// Remove deletes the copy.
func (c *Copy) Remove() { _ = os.RemoveAll(c.scratch) } // it lies in the system's temporary directory

// Checkout copies a revision of the repository that dir lies in. If it returns a Copy, that must be removed.
func Checkout(ctx context.Context, dir, revision string) (*Copy, error) {
	git := func(dir string, env []string, args ...string) (string, error) {
		command := exec.CommandContext(ctx, "git", args...)
		command.Dir, command.Env = dir, append(os.Environ(), env...)
		out, err := command.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(strings.TrimSpace(string(exit.Stderr)))
		}
		return strings.TrimSuffix(string(out), "\n"), err
	}
	top, err := git(dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("cannot find the git repository: %w", err)
	}
	commit, err := git(dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		if isShallow, _ := git(dir, nil, "rev-parse", "--is-shallow-repository"); isShallow == "true" {
			return nil, fmt.Errorf(`this clone is shallow, and has no commit %q; fetch it, or check out with "fetch-depth: 0"`, revision)
		}
		return nil, fmt.Errorf("%q is no commit, branch or tag of this repository", revision)
	}
	prefix, err := git(dir, nil, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	c := new(Copy)
	if c.scratch, err = os.MkdirTemp("", "kubevet-base"); err != nil {
		return nil, err
	}
	c.Root = filepath.Join(c.scratch, filepath.Base(top))
	c.Dir = filepath.Join(c.Root, prefix)
	// An index of its own leaves the repository's alone, and unlike "git archive" it takes the files that are marked export-ignore.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(c.scratch, ".index"), "GIT_LFS_SKIP_SMUDGE=1"}
	settings := strings.Fields("-c core.splitIndex=false -c core.sparseCheckout=false -c core.fsmonitor=false -c core.hooksPath=" + os.DevNull)
	if _, err = git(top, env, append(settings, "read-tree", commit)...); err == nil {
		_, err = git(top, env, append(settings, "checkout-index", "--all", "--prefix="+c.Root+string(filepath.Separator))...)
	}
	// The empty .git ends the search for a project's settings, as the real one does.
	if err = cmp.Or(err, os.MkdirAll(c.Dir, 0o700), os.Mkdir(filepath.Join(c.Root, ".git"), 0o700)); err != nil {
		c.Remove()
		return nil, fmt.Errorf("cannot copy %s: %w", revision, err)
	}
	return c, nil
}
