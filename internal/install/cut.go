package install

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/inventory"
	"github.com/kubevet/kubevet/internal/kube/marker"
	"github.com/kubevet/kubevet/internal/privilege"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/roleedit"
)

// This file works out the edit that takes the spare rights out of markers and manifests.

// A Cut is such an edit, which has been checked and not written.
type Cut struct {
	// Before and After have the texts of the files that change.
	Before, After map[string][]byte
	// Granted and Kept count the rights of the roles that are judged, before the edit and after it.
	Granted, Kept int
	// Left has a sentence for each thing that a person must see to.
	Left []string
}

type cutter struct {
	*Survey
	renderer *Renderer
	// original has each file that has been read, and edited those that have been changed, by their real paths.
	original, edited edits
	// files are the installs' own, and generated has for each the rules that follow the markers.
	files     []string
	generated map[string][]string
	markers   map[report.Position]*roleedit.MarkerEdit
	left      []string
}

// Cut returns the edit. It fails unless every install renders with it, and still allows each request that it did.
func (s *Survey) Cut(renderer *Renderer) (*Cut, error) {
	for _, in := range s.installs {
		if in.Err != nil && !in.OnlyCRDs {
			return nil, fmt.Errorf("no role was cut, because %s was not rendered, and may share one: %s; %s, "+
				"or name the installs that matter with -manifests",
				s.c.name(in.Path), s.c.shorten(in.Err.Cause), in.Err.Cure)
		}
	}
	s.assumeShared()
	c := &cutter{Survey: s, renderer: renderer, original: edits{}, edited: edits{}, generated: map[string][]string{}}
	for _, r := range s.renderings {
		if r.value == "" {
			c.files = append(c.files, renderer.sources(r.Install)...)
		}
	}
	c.files = slices.Compact(slices.Sorted(slices.Values(c.files)))
	for _, step := range []func() error{c.readFiles, c.cutMarkers, c.cutLiterals} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	after := NewSurvey(c.codeAfter(), renderer.renderEdited(s.installs, c.edited), s.options)
	after.assumeShared()
	if err := s.verify(after); err != nil {
		return nil, fmt.Errorf("the edit was not made, since %w", err)
	}
	cut := &Cut{Before: c.original, After: c.edited, Granted: s.countRights(), Kept: after.countRights()}
	cut.Left = append(c.left, after.leftOver()...)
	maps.DeleteFunc(cut.After, func(file string, text []byte) bool { return slices.Equal(text, c.original[file]) })
	return cut, nil
}

func (c *cutter) readFiles() (err error) {
	for _, file := range c.files {
		if c.original[file], err = readFile("", file); err != nil {
			return err
		}
	}
	return nil
}

func (c *cutter) text(file string) string { return string(c.edited.of(file, c.original[file])) }

// least returns what some roles all need of some rights, in their order.
func least(rights []privilege.Right, roles ...*privilege.Role) (kept []privilege.Right) {
	for _, right := range rights {
		var parts []privilege.Right
		for _, role := range roles {
			parts = append(parts, role.Demand.Judge(right, role.IsEverywhere).Least()...)
		}
		if slices.Contains(parts, right) {
			parts = []privilege.Right{right}
		}
		kept = append(kept, privilege.Sorted(parts)...)
	}
	return kept
}

// isEditable leaves out the markers of a vendored or released copy of one of the project's modules.
func (c *cutter) isEditable(file string) bool {
	return slices.ContainsFunc(c.c.Packages, func(pkg string) bool { return c.c.Sources[pkg].Dir == filepath.Dir(file) })
}

func (c *cutter) cutMarkers() error {
	c.markers = map[report.Position]*roleedit.MarkerEdit{}
	byFile := map[string][]*roleedit.MarkerEdit{}
	for _, marked := range c.marked {
		for _, grant := range marked.Markers {
			rights := privilege.RightsOfMarker(grant)
			if kept := least(rights, marked.Role); !slices.Equal(kept, rights) && c.isEditable(grant.Place.File) {
				edit, file := &roleedit.MarkerEdit{Line: grant.Place.Line, Rights: kept}, realPath(grant.Place.File)
				c.markers[grant.Place], byFile[file] = edit, append(byFile[file], edit)
			}
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		var err error
		if c.original[file], err = readFile("", file); err != nil {
			return err
		}
		text, err := roleedit.EditMarkers(string(c.original[file]), byFile[file])
		if err != nil {
			return fmt.Errorf("%s: %w", c.c.name(file), err)
		}
		c.edited[file] = []byte(text)
	}
	for _, marked := range c.marked {
		if err := c.regenerate(marked); err != nil {
			return err
		}
	}
	return nil
}

// regenerate does controller-gen's work in each file that holds its output for a role.
func (c *cutter) regenerate(marked *markedRole) error {
	var before, after []marker.Rule
	isEdited := false
	for _, grant := range marked.Markers {
		if edit := c.markers[grant.Place]; edit != nil {
			before, after, isEdited = append(before, edit.Before), append(after, edit.After...), true
			continue
		}
		data, err := readFile("", grant.Place.File)
		if err != nil {
			return err
		}
		rule, err := roleedit.ParseMarker(strings.SplitAfter(string(data), "\n"), grant.Place.Line)
		if err != nil {
			return fmt.Errorf("%s: %w", c.c.name(grant.Place.File), err)
		}
		before, after = append(before, rule), append(after, rule)
	}
	isFound := false
	for _, file := range c.files {
		if text, rules := roleedit.Regenerate(c.text(file), before, after); rules != "" {
			c.edited[file], c.generated[file], isFound = []byte(text), append(c.generated[file], rules), true
		}
	}
	if isEdited && !isFound {
		c.left = append(c.left, "run controller-gen: no install has "+marked.Name+" just as it writes it")
	}
	return nil
}

// codeAfter returns the analysis with the markers as they are after the edit.
func (c *cutter) codeAfter() Code {
	code, result := c.c.Code, *c.c.Result
	code.Result, result.Binaries = &result, nil
	for _, binary := range c.c.Binaries {
		edited := *binary
		edited.Grants = nil
		for _, grant := range binary.Grants {
			edited.Grants = append(edited.Grants, c.grantsAfter(grant)...)
		}
		result.Binaries = append(result.Binaries, &edited)
	}
	return code
}

func (c *cutter) grantsAfter(grant inventory.Grant) (grants []inventory.Grant) {
	edit := c.markers[grant.Place]
	if edit == nil {
		return []inventory.Grant{grant}
	}
	for _, rule := range edit.After {
		grant.Groups, grant.Resources, grant.Verbs = rule.Groups, rule.Resources, rule.Verbs
		grants = append(grants, grant)
		grant.Place.Column++ // markers are told apart by their places
	}
	return grants
}
