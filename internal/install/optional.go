package install

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
	"github.com/kubevet/kubevet/internal/privilege"
)

// This file finds the holders of a role that a project ships and that no rendering has: an entry of a template that no
// single value brings out, and an object in a file that its user may apply besides.

var (
	imageLine   = regexp.MustCompile(`^( *(?:- +)?)image:`)
	subjectKind = regexp.MustCompile(`\bkind: *["']?(ServiceAccount|User|Group)\b`)
	roleNameEnd = regexp.MustCompile(`(?m)^roleRef:\s*\n(?: .*\n)*? +name: *(?:.*\}\})?["']?([\w.:-]*)`)
	accountKind = regexp.MustCompile(`(?m)^kind: *["']?ServiceAccount\b`)
)

// writtenContainers counts the list items that have an image. One may have several, in the branches of a test.
func writtenContainers(text string) int {
	items, latest := map[int]bool{}, map[int]int{} // the latest item is by the column of its keys
	for i, line := range strings.Split(text, "\n") {
		if rest, isItem := strings.CutPrefix(strings.TrimLeft(line, " "), "- "); isItem {
			latest[len(line)-len(strings.TrimLeft(rest, " "))] = i + 1
		}
		if match := imageLine.FindStringSubmatch(line); match != nil && latest[len(match[1])] > 0 {
			items[latest[len(match[1])]] = true
		}
	}
	return len(items)
}

// addHiddenEntries keeps the roles of a template that has more containers or subjects than all its renderings together.
func (s *Survey) addHiddenEntries(r *rendering) {
	if r.release == nil || r.value != "" {
		return
	}
	objects := map[string][]*manifest.Object{}
	for _, other := range s.renderings {
		for _, o := range other.objects {
			if other.index == r.index {
				objects[o.File] = append(objects[o.File], o)
			}
		}
	}
	r.release.chart.each("", func(_ string, c *chart) {
		for _, name := range c.templates() {
			file := c.files[name]
			s.addHiddenContainers(file, objects[file.origin])
			s.addHiddenSubjects(file, objects[file.origin])
		}
	})
}

func (s *Survey) addHiddenContainers(file chartFile, rendered []*manifest.Object) {
	containers, accounts := map[[2]string]bool{}, map[manifest.Account]bool{}
	for _, o := range rendered {
		for _, container := range o.Pod().AllContainers() {
			containers[[2]string{o.Metadata.Name, container.Name}], accounts[o.Account()] = true, true
		}
	}
	if writtenContainers(string(file.data)) <= len(containers) {
		return
	}
	for account := range accounts {
		s.keepIf(s.c.name(file.origin)+" has a container that no single value brings out", func(r *shippedRole) bool { return r.accounts[account] })
	}
}

// addHiddenSubjects tells the bindings of a template apart by the end of their role's name, which is the part that is written out.
func (s *Survey) addHiddenSubjects(file chartFile, rendered []*manifest.Object) {
	written := map[string]int{}
	for document := range manifest.Split(file.data) {
		end := ""
		if match := roleNameEnd.FindSubmatch(document); match != nil {
			end = string(match[1])
		}
		written[end] += len(subjectKind.FindAll(document, -1)) - len(accountKind.FindAll(document, -1))
	}
	for end, count := range written {
		subjects, roles := map[[3]string]bool{}, map[manifest.Reference]bool{}
		for _, o := range rendered {
			for _, subject := range o.Subjects {
				if strings.HasSuffix(o.RoleRef.Name, end) {
					subjects[[3]string{o.Kind, o.Metadata.Name, subject.Name}], roles[o.RoleRef] = true, true
				}
			}
		}
		s.keepIf(s.c.name(file.origin)+" has a subject that no single value brings out", func(r *shippedRole) bool {
			isNamed := end != "" && strings.HasSuffix(r.object.Metadata.Name, end)
			isBeside := isNamed && isBelow(filepath.Dir(file.origin), r.object.File)
			return count > len(subjects) && (roles[referenceTo(r.object)] || isBeside)
		})
	}
}

func (s *Survey) keepIf(reason string, isShared func(*shippedRole) bool) {
	for _, role := range s.roles {
		if isShared(role) {
			role.Demand.Keep(privilege.Everything, reason)
		}
	}
}

// addNeighbours reads the manifests that lie beside or below an install which is no chart, and are part of none.
func (s *Survey) addNeighbours() {
	seen, workloads := map[string]bool{}, []string{}
	for _, r := range s.renderings {
		for _, o := range r.objects {
			if seen[o.File] = true; o.IsWorkload() {
				workloads = append(workloads, o.Metadata.Name)
			}
		}
	}
	for _, r := range s.renderings {
		if r.isChart || r.Path == Stdin || len(r.runs) == 0 || r.Trusted {
			continue
		}
		top := filepath.Dir(r.Path)
		if !isBelow(s.c.Root, top) {
			top = r.Path
		}
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() { // what cannot be read cannot be applied either
				return nil
			}
			isSkipped := path != top && isPassedOver(path)
			if seen[path] || isSkipped || firstIn(path, chartFiles) != "" {
				return fs.SkipDir
			}
			seen[path] = true
			for _, file := range yamlFilesIn(path) {
				if !seen[file] && !seen[realPath(file)] {
					s.addNeighbour(file, workloads)
				}
			}
			return nil
		})
	}
}

// addNeighbour passes over a workload that has the name of a rendered one, since that is a patch or a copy of it.
func (s *Survey) addNeighbour(file string, workloads []string) {
	data, _ := readText(s.c.repository, file) // nor can a file that is not read or decoded
	if !bytes.Contains(data, []byte("serviceAccount")) && !bytes.Contains(data, []byte("roleRef")) {
		return
	}
	objects, _ := manifest.Decode(data)
	// kustomize may put a prefix before each name.
	isNamed := func(rendered, written string) bool {
		return rendered == written || strings.HasSuffix(rendered, "-"+written)
	}
	holds := func(role *shippedRole, name string) bool {
		for account := range role.accounts {
			if isNamed(account.Name, name) {
				return true
			}
		}
		return false
	}
	for _, o := range objects {
		isNew := o.IsWorkload() && !slices.ContainsFunc(workloads, func(name string) bool { return isNamed(name, o.Metadata.Name) })
		s.keepIf(s.c.name(file)+", which no install takes in, has the same account or role", func(role *shippedRole) bool {
			if isNew {
				return holds(role, o.Account().Name)
			}
			isOther := func(subject manifest.Reference) bool {
				return subject.Kind != "ServiceAccount" || !holds(role, subject.Name)
			}
			isBound := o.RoleRef.Kind == role.object.Kind && isNamed(role.object.Metadata.Name, o.RoleRef.Name)
			return isBound && slices.ContainsFunc(o.Subjects, isOther)
		})
	}
}
