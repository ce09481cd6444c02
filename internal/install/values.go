package install

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// merge lays values over others, as helm does with files of values. It shares no mapping with over.
func merge(values, over map[string]any) {
	for key, value := range over {
		inner, isMapping := value.(map[string]any)
		if !isMapping {
			values[key] = value
			continue
		}
		under, hasMapping := values[key].(map[string]any)
		if !hasMapping {
			under = map[string]any{}
		}
		merge(under, inner)
		values[key] = under
	}
}

// nested returns the values that set one dotted key.
func nested(key string, value any) map[string]any {
	if first, rest, isDotted := strings.Cut(key, "."); isDotted {
		return map[string]any{first: nested(rest, value)}
	}
	return map[string]any{key: value}
}

// lookUp returns the value of a dotted key, or nil.
func lookUp(values any, key string) any {
	for name := range strings.SplitSeq(key, ".") {
		fields, _ := values.(map[string]any)
		values = fields[name]
	}
	return values
}

// eachLeaf visits, in the order of their dotted keys, the values that are no mappings. It passes over keys that have a dot of their own.
func eachLeaf(values map[string]any, prefix string, visit func(key string, value any)) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch inner, isMapping := values[name].(map[string]any); {
		case strings.Contains(name, "."):
		case isMapping:
			eachLeaf(inner, prefix+name+".", visit)
		default:
			visit(prefix+name, values[name])
		}
	}
}

// defaults returns the chart's values, with those of each subchart under its key.
func (c *chart) defaults() (map[string]any, error) {
	values := map[string]any{}
	for _, d := range c.dependencies {
		inner, err := d.chart.defaults()
		if err != nil {
			return nil, err
		}
		values[d.key] = inner
		if global, has := inner["global"]; has {
			merge(values, nested("global", global))
		}
	}
	own, err := c.files["values.yaml"].mapping()
	merge(values, own)
	return values, err
}

// checkKey refuses a key of "set" that is plainly mistyped. A chart may use a value that it does not declare, so
// it takes a name that no file of the chart has, beside a declared one that is nearly the same.
func (c *chart) checkKey(key string, defaults map[string]any) error {
	siblings := defaults
	for name := range strings.SplitSeq(key, ".") {
		if _, isDeclared := siblings[name]; !isDeclared && !c.mentions(name) {
			for _, other := range slices.Sorted(maps.Keys(siblings)) {
				if isMisspelling(name, other) {
					return fmt.Errorf("set: the chart has no value %s; it has %q, not %q", key, other, name)
				}
			}
		}
		siblings, _ = siblings[name].(map[string]any)
	}
	return nil
}

func (c *chart) mentions(word string) (found bool) {
	c.each("", func(_ string, c *chart) {
		for _, file := range c.files {
			found = found || slices.Contains(identifier.FindAllString(string(file.data), -1), word)
		}
	})
	return found
}
