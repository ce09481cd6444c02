package driver

import (
	"context"
	"errors"
)

// Run lints the packages that cfg names. It returns an error if nothing could be analysed: there
// is no module, say, or no package matches. Trouble with single packages is in Result.Errors.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	return nil, errors.New("the driver is not written yet")
}

// DefaultCacheDir returns $KUBEVET_CACHE, or else kubevet's directory in the user's cache directory.
// It returns "" if that variable is "off" or the user has no cache directory.
func DefaultCacheDir() string { return "" }

// TuneGC sets the garbage collector for a process that does little else than Run.
func TuneGC() {}
