// Package settings reads a project's .kubevet.yaml.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/kubevet/kubevet/internal/boundary"
)

// Name is that of the file.
const Name = ".kubevet.yaml"

// misnamed are the names that other linters' files lead people to give it.
var misnamed = []string{".kubevet.yml", ".kubevet.toml"}

const maxSize = 256 << 10

// A File is the settings. Its paths are as written, and start at Dir.
type File struct {
	// Dir holds the file. It is empty if there is none.
	Dir string `yaml:"-"`

	Enable, Disable, Only []string
	// Options has, by rule, the value of each option.
	Options  map[string]map[string]string
	Tags     []string
	Exclude  []string
	Baseline string
	FailOn   string `yaml:"fail-on"`
	// Installs stand in place of those that would be found. An empty list turns the step off.
	Installs *[]Install
	// Rebuilt has globs for the manifests that a release makes anew, and that may be stale until then.
	Rebuilt []string
}

// An Install is one way to render the project.
type Install struct {
	Path      string
	Values    []string
	Set       map[string]any
	Namespace string
	// Containers has, by a container's name, the directory of its main package.
	Containers map[string]string
}

// Find reads the nearest file in dir or above it, up to the root of its repository.
func Find(dir string) (*File, error) {
	for {
		path := filepath.Join(dir, Name)
		if _, err := os.Lstat(path); err == nil {
			file, err := read(path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			return file, nil
		}
		for _, name := range misnamed {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return nil, fmt.Errorf("%s would not be read; rename it to %s", filepath.Join(dir, name), Name)
			}
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || filepath.Dir(dir) == dir {
			return new(File), nil
		}
		dir = filepath.Dir(dir)
	}
}

// These are yaml's words for our types.
var (
	unknownField = regexp.MustCompile(`field (.+) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal .* into (\[\]|map|settings)?.*`)
)

func read(path string) (*File, error) {
	if _, err := boundary.Of(filepath.Dir(path)).Resolve(path); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return nil, fmt.Errorf("it is no file of at most %d KiB", maxSize>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, stream := &File{Dir: filepath.Dir(path)}, yaml.NewDecoder(bytes.NewReader(data))
	stream.KnownFields(true)
	if err := stream.Decode(file); err != nil && !errors.Is(err, io.EOF) {
		return nil, inUsersWords(err)
	}
	var more any
	if err := stream.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("it has more than one document")
	}
	return file, file.check()
}

func inUsersWords(err error) error {
	faults, ok := errors.AsType[*yaml.TypeError](err)
	if !ok {
		return err
	}
	text := unknownField.ReplaceAllString(strings.Join(faults.Errors, "\n"), `unknown key "$1"`)
	return errors.New(wrongType.ReplaceAllStringFunc(text, func(match string) string {
		wanted := map[string]string{"[]": "a list", "map": "a mapping", "settings": "a mapping", "": "a single value"}
		return "this must be " + wanted[wrongType.FindStringSubmatch(match)[1]]
	}))
}

var namespaceName = regexp.MustCompile(`^([a-z0-9]([a-z0-9-]*[a-z0-9])?)?$`)

func (f *File) check() error {
	if _, err := boundary.Of(f.Dir).Resolve(f.Path(f.Baseline)); errors.As(err, new(boundary.Error)) {
		return fmt.Errorf("the baseline %s lies outside the repository; name such a file with -baseline", f.Baseline)
	}
	for _, glob := range f.Rebuilt {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("rebuilt: %q is no path or glob", glob)
		}
	}
	if f.Installs == nil {
		return nil
	}
	for i, in := range *f.Installs {
		switch {
		case in.Path == "":
			return fmt.Errorf("install %d has no path", i+1)
		case !namespaceName.MatchString(in.Namespace):
			return fmt.Errorf("install %s: %q is no name of a namespace", in.Path, in.Namespace)
		}
		// The file may come with a pull request, and a renderer's message may quote what it reads.
		for _, path := range append([]string{in.Path}, in.Values...) {
			if !f.holds(path) {
				return fmt.Errorf("install %s: %s lies outside the repository; name such a file with -manifests", in.Path, path)
			}
		}
	}
	return nil
}

// holds reports whether a path stays in the repository, also through links. One that does not exist is left for its reader to describe.
func (f *File) holds(path string) bool {
	_, err := boundary.Of(f.Dir).Resolve(f.Path(path))
	return !filepath.IsAbs(path) && !errors.As(err, new(boundary.Error))
}

// Path makes one of the file's paths absolute.
func (f *File) Path(path string) string { return filepath.Join(f.Dir, filepath.FromSlash(path)) }
