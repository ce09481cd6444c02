package install

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/kubevet/kubevet/internal/crd"
)

// helm and kustomize take some fifty times a schema's size in memory, only to print it as it came. So each schema is taken out of
// the scratch copy, and put back into the CRD that comes out. That is sound if nothing looks inside it, and nothing can
// without naming its key.

// A shelf has the schemas that were taken out, by the type that stands in for each.
type shelf map[string]crd.Schema

var (
	schemaKey = []byte(crd.SchemaKey)
	// schemaLine matches the key of a schema that is written as a block.
	schemaLine = regexp.MustCompile(`^ +` + crd.SchemaKey + `:\s*$`)
	// endAction matches a line of a template that adds nothing to the block above it.
	endAction = regexp.MustCompile(`^\s*\{\{-? *end *-?\}\}\s*$`)
)

// shelve returns a text with a stand-in for each schema that is plain YAML. Its other lines keep their numbers.
func (r *Renderer) shelve(s shelf, text []byte) (rest []byte) {
	if !declaresCRD(text) {
		return text
	}
	for len(text) > 0 {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		length := min(len(line)+1, len(text))
		if bytes.Contains(line, schemaKey) && schemaLine.Match(line) {
			block, isWhole := blockAt(text)
			if schema, isPlain := r.plainSchema(block, isWhole); isPlain {
				name := fmt.Sprint("shelved-", len(s))
				s[name], rest = schema, fmt.Appendf(rest, "%s {type: %s}", bytes.TrimRight(line, " \t\r"), name)
				rest, text = append(rest, bytes.Repeat([]byte("\n"), bytes.Count(block, []byte("\n")))...), text[len(block):]
				continue
			}
			length = len(block)
		}
		rest, text = append(rest, text[:length]...), text[length:]
	}
	return rest
}

// blockAt returns the first line of a text with those that are indented below it. It is not whole if a template may add to it.
func blockAt(text []byte) (block []byte, isWhole bool) {
	indentOf := func(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }
	depth, end, hasEnded := indentOf(text), 0, false
	for line := range bytes.Lines(text) {
		content := bytes.TrimSpace(line)
		switch isBlank := len(content) == 0 || content[0] == '#'; {
		case isBlank && hasEnded && !bytes.Contains(content, []byte("{{")):
		case bytes.HasPrefix(content, []byte("{{")) && endAction.Match(line):
			hasEnded = true
		case end > 0 && !isBlank && indentOf(line) <= depth:
			return text[:end], !bytes.HasPrefix(content, []byte("{{"))
		case hasEnded:
			return text[:end], false
		default:
			end += len(line)
		}
	}
	return text[:end], true
}

// plainSchema fails for a block that has an action, or an anchor that the rest of its document may use. One that cannot be
// decoded stays too, so that its fault is told as any other.
func (r *Renderer) plainSchema(block []byte, isWhole bool) (schema crd.Schema, isPlain bool) {
	has := func(mark string) bool { return bytes.Contains(block, []byte(mark)) }
	if !isWhole || slices.ContainsFunc([]string{"{{", ": &", "- &"}, has) {
		return schema, false
	}
	schema, err := cached(r, "schema", block, crd.DecodeSchema)
	return schema, err == nil
}

func (s shelf) restore(definitions []*crd.Definition) {
	for _, d := range definitions {
		for i, v := range d.Versions {
			if schema, isShelved := s[v.Schema.Type]; isShelved {
				d.Versions[i].Schema = schema
			}
		}
	}
}

// shelveChart changes the files of a chart, unless an action of a template names the key.
func (r *Renderer) shelveChart(top *chart) shelf {
	s, looksInside := shelf{}, false
	top.each("", func(_ string, c *chart) {
		for _, name := range c.templates() {
			looksInside = looksInside || namesSchemaInAction(c.files[name].data)
		}
	})
	if looksInside {
		return nil
	}
	isDone := map[*chart]bool{} // an alias visits a chart again
	top.each("", func(_ string, c *chart) {
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			if file := c.files[name]; !isDone[c] {
				c.files[name] = chartFile{r.shelve(s, file.data), file.origin}
			}
		}
		isDone[c] = true
	})
	return s
}

func namesSchemaInAction(template []byte) bool {
	for line := range bytes.Lines(template) {
		if bytes.Contains(line, schemaKey) && !schemaLine.Match(line) {
			return true
		}
	}
	return false
}

// patchesSchemas reports whether anything but a CRD names the key.
func (t *tree) patchesSchemas() bool {
	for name, data := range t.files {
		if isCRD := t.parts[t.origins[path.Base(name)]] && declaresCRD(data); !isCRD && bytes.Contains(data, schemaKey) {
			return true
		}
	}
	return false
}

// shelveTree changes the files of a kustomization that patches no schema.
func (r *Renderer) shelveTree(t *tree) shelf {
	s := shelf{}
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		if t.parts[t.origins[path.Base(name)]] {
			t.files[name] = r.shelve(s, t.files[name])
		}
	}
	return s
}
