package install

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kubevet/kubevet/internal/boundary"
	"github.com/kubevet/kubevet/internal/driver/store"
	"github.com/kubevet/kubevet/internal/manifest"
)

// maxMemory bounds a renderer where the system can. One line of a template can ask for any amount.
const maxMemory = 4 << 30

// A Renderer runs helm and kustomize. They never see the checkout, only a scratch copy of the files that kubevet has checked.
type Renderer struct {
	// Rebuilt, if set, reports whether a release makes a file anew. Such a file is not judged.
	Rebuilt func(file string) bool

	repository boundary.Dir
	cache      store.Dir // empty if there is none
	// timeLimit ends a template that loops. No count can, since the loop is in another process.
	timeLimit time.Duration
	// keepsNetwork is for tests, which must show that the copy alone leads to no request.
	keepsNetwork bool

	ctx  context.Context
	stop context.CancelFunc
	// busy is held for reading while there is a scratch copy.
	busy  sync.RWMutex
	slots chan struct{}
	// offline has, by a program's path, a func() bool that says whether it starts without a network.
	offline sync.Map
}

// NewRenderer returns one for the project in root. It keeps output in cacheDir, unless that is empty.
func NewRenderer(ctx context.Context, root, cacheDir string) *Renderer {
	r := &Renderer{repository: boundary.Of(root), cache: store.Dir(cacheDir), timeLimit: time.Minute, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	r.ctx, r.stop = context.WithCancel(ctx)
	return r
}

// Close ends the programs that are running, and returns once their scratch copies are gone.
func (r *Renderer) Close() {
	r.stop()
	r.busy.Lock()
	defer r.busy.Unlock()
}

// A job is all that decides a program's output.
type job struct {
	program string
	args    []string
	// files make up the scratch copy, by their local paths with slashes.
	files map[string][]byte
	// keepsCRDs is off for a variant of a chart, since they are most of the text.
	keepsCRDs bool
}

// A rejection is the message of a program that has failed. It may hold secrets, so it is no error's text.
type rejection struct{ program, message string }

func (r *rejection) Error() string { return r.program + " has failed" }

// run returns a job's output, from the cache if the same program has had the same files.
func (r *Renderer) run(j job) ([]byte, error) {
	path, err := exec.LookPath(j.program)
	if err != nil {
		return nil, unrendered(j.program+" is not on the PATH", "install it")
	}
	var output []byte
	key := j.key(path)
	if r.cache != "" && r.cache.Get(key, &output) {
		return output, nil
	}
	if output, err = r.runInScratch(j, path); err != nil {
		return nil, err
	}
	if output = j.withoutUnread(output); r.cache != "" {
		_ = r.cache.Put(key, output) // a cache that cannot be written costs only speed
	}
	return output, nil
}

func (j job) key(program string) store.Key {
	text := fmt.Appendf(nil, "rendered %q %q %t\n", program, j.args, j.keepsCRDs)
	if info, err := os.Stat(program); err == nil {
		text = fmt.Appendln(text, info.Size(), info.ModTime().UnixNano())
	}
	for _, name := range slices.Sorted(maps.Keys(j.files)) {
		text = fmt.Appendf(text, "%q %x\n", name, sha256.Sum256(j.files[name]))
	}
	return sha256.Sum256(text)
}

var secretDocument = regexp.MustCompile(`^kind: *["']?Secret["']?\s*$`)

// withoutUnread drops the Secrets, which must not reach the cache, and the CRDs if those are not wanted.
func (j job) withoutUnread(output []byte) (kept []byte) {
	for document := range manifest.Split(output) {
		if !hasLine(document, secretDocument) && (j.keepsCRDs || !hasLine(document, crdDocument)) {
			kept = append(kept, document...)
		}
	}
	return kept
}

func (r *Renderer) runInScratch(j job, path string) ([]byte, error) {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	r.busy.RLock()
	defer r.busy.RUnlock()
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "kubevet-render")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // nothing more could be done about it
	if err := writeScratch(scratch, j.files); err != nil {
		return nil, err
	}
	probe, _ := r.offline.LoadOrStore(path, sync.OnceValue(func() bool {
		_, err := r.execute(job{program: j.program, args: []string{"--help"}}, path, scratch, true)
		return err == nil
	}))
	return r.execute(j, path, scratch, !r.keepsNetwork && canCutNetwork && probe.(func() bool)())
}

// The directories of a scratch tree.
const (
	copyDir = "copy"
	binDir  = "bin"
)

func writeScratch(scratch string, files map[string][]byte) error {
	root, err := os.OpenRoot(scratch)
	if err != nil {
		return err
	}
	// An empty file that comes first on the PATH takes git away, and leaves a version manager's shims what they need.
	err = cmp.Or(root.Mkdir(binDir, 0o700), root.WriteFile(filepath.Join(binDir, "git"), nil, 0o700))
	for name, data := range files {
		name = filepath.Join(copyDir, filepath.FromSlash(name))
		err = cmp.Or(err, root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, data, 0o600))
	}
	return cmp.Or(err, root.Close())
}

// inherited matches the variables that a program or its version manager needs to start. The others may be secrets.
var inherited = regexp.MustCompile(`(?i)^(HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|PATHEXT|LD_LIBRARY_PATH|` +
	`XDG_\w+|(ASDF|MISE|AQUA)_\w*(DIR|VERSION|CONFIG))=`)

func environment(scratch string) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !inherited.MatchString(variable) })
	env = append(env, "PATH="+filepath.Join(scratch, binDir)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{"KUBECONFIG", "HELM_PLUGINS", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "KUSTOMIZE_PLUGIN_HOME"} {
		env = append(env, name+"="+filepath.Join(scratch, "none"))
	}
	return append(env, "TMPDIR="+scratch, "HELM_NO_PLUGINS=1", "GIT_ALLOW_PROTOCOL=")
}

var outOfMemory = regexp.MustCompile(`(?m)^fatal error: .*(out of memory|cannot allocate memory)`)

func (r *Renderer) execute(j job, path, scratch string, isOffline bool) ([]byte, error) {
	ctx, cancel := context.WithTimeout(r.ctx, r.timeLimit)
	defer cancel()
	output, message := &capped{limit: manifest.MaxSize, overflow: cancel}, &capped{limit: 1 << 20}
	cmd := exec.CommandContext(ctx, path, j.args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Join(scratch, copyDir), environment(scratch), output, message, time.Second
	switch err := runConfined(cmd, isOffline); {
	case output.full:
		return nil, fmt.Errorf("%s printed more than %d MiB", j.program, manifest.MaxSize>>20)
	case err == nil:
		return output.kept.Bytes(), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, unrendered(fmt.Sprintf("%s did not finish in %v", j.program, r.timeLimit), cureByPipe)
	case outOfMemory.Match(message.kept.Bytes()):
		return nil, unrendered(fmt.Sprintf("%s ran out of memory, of which it may take %d GiB", j.program, maxMemory>>30), cureByPipe)
	default:
		text := message.kept.String()
		if _, fault, found := strings.Cut("\n"+text, "\nError: "); found { // warnings come first
			text = fault
		}
		return nil, &rejection{j.program, cmp.Or(strings.TrimSpace(text), err.Error())}
	}
}

// capped keeps the start of what is written to it.
type capped struct {
	kept     bytes.Buffer
	limit    int
	full     bool
	overflow func()
}

func (c *capped) Write(data []byte) (int, error) {
	room := c.limit - c.kept.Len()
	if c.full = c.full || len(data) > room; c.full && c.overflow != nil {
		c.overflow()
	}
	c.kept.Write(data[:min(len(data), room)])
	return len(data), nil
}
