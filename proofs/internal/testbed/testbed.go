// Package testbed runs programs against real control planes on the loopback interface.
package testbed

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/kubevet/kubevet/proofs/internal/guard"
)

// patience bounds every wait. A test that passes never waits it out.
const patience = 2 * time.Minute

// A Testbed holds the servers that all tests share. Each starts when it is first needed.
type Testbed struct {
	scratch string
	guarded map[string]string // from the name of an executable to its wrapper

	home, workload, audited func() (*Cluster, error)
	garbageCollector        func() (*Process, error)
	stops                   []func() error
}

// New prepares a testbed for the servers in the directory that KUBEBUILDER_ASSETS names.
func New() (_ *Testbed, err error) {
	executables, err := findServers(os.Getenv("KUBEBUILDER_ASSETS"))
	if err != nil {
		return nil, err
	}
	if executables[program], err = os.Executable(); err != nil {
		return nil, err
	}
	b := &Testbed{guarded: map[string]string{}}
	if b.scratch, err = os.MkdirTemp("", "kubevet-proofs-"); err != nil {
		return nil, err
	}
	// This puts envtest's directories where a guard removes them if the test is killed.
	if err := os.Setenv("TMPDIR", b.scratch); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	for name, path := range executables {
		if b.guarded[name], err = guard.Wrap(b.scratch, path); err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	b.home = sync.OnceValues(b.startCluster)
	b.workload = sync.OnceValues(b.startCluster)
	b.audited = sync.OnceValues(b.startAuditedCluster)
	b.garbageCollector = sync.OnceValues(b.startGarbageCollector)
	return b, nil
}

// The keys of Testbed.guarded.
const (
	etcd              = "etcd"
	apiServer         = "kube-apiserver"
	controllerManager = "kube-controller-manager"
	program           = "program"
)

func findServers(assets string) (map[string]string, error) {
	if assets == "" {
		return nil, errors.New("KUBEBUILDER_ASSETS is not set: run `make proofs`, or see docs/proofs.md")
	}
	assets, err := filepath.Abs(assets)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{}
	for _, name := range []string{etcd, apiServer, controllerManager} {
		if paths[name], err = exec.LookPath(filepath.Join(assets, name)); err != nil {
			return nil, fmt.Errorf("KUBEBUILDER_ASSETS has no %s: %w", name, err)
		}
	}
	return paths, nil
}

// Dir returns a directory that lasts as long as the testbed.
func (b *Testbed) Dir() string { return b.scratch }

// Close stops every server, and removes their files.
func (b *Testbed) Close() error {
	var errs []error
	for _, stop := range b.stops {
		errs = append(errs, stop())
	}
	return errors.Join(append(errs, os.RemoveAll(b.scratch))...)
}

// writeFile stores content under a new name in the scratch directory.
func (b *Testbed) writeFile(content []byte) (string, error) {
	file, err := os.CreateTemp(b.scratch, "file-")
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), errors.Join(err, file.Close())
}
