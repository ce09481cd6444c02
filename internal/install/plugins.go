package install

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// builtinPlugins are the generators and transformers of kustomize whose settings are known to name no file but by the keys below.
var builtinPlugins = strings.Fields(`AnnotationsTransformer ConfigMapGenerator HashTransformer ImageTagTransformer LabelTransformer
	NamespaceTransformer PatchJson6902Transformer PatchStrategicMergeTransformer PatchTransformer PrefixSuffixTransformer
	PrefixTransformer ReplacementTransformer ReplicaCountTransformer SecretGenerator SuffixTransformer`)

// plugins gathers the settings that an entry of generators, transformers or validators stands for in one checked file.
func (l layer) plugins(entry any) any {
	var documents []any
	origin := l.file
	if text, isInline := l.inline(entry); isInline {
		documents = l.decode(l.file, text)
	} else {
		origin = l.locate(entry)
		documents = l.pluginSettings(origin, 0)
	}
	var checked [][]byte
	for _, document := range documents {
		checked = append(checked, l.encode(l.plugin(document)))
	}
	return l.put(origin, append([]byte("---\n"), bytes.Join(checked, []byte("\n---\n"))...))
}

// pluginSettings reads a file, or a directory whose kustomization only lists others. One that did more could change
// the settings after they were checked.
func (l layer) pluginSettings(real string, depth int) (documents []any) {
	if l.patches[real] = true; !isDir(real) {
		return l.decode(real, l.read(real))
	}
	inner := layer{l.tree, firstIn(real, kustomizationFiles), l.folder}
	if inner.file == "" || depth > maxNesting {
		l.refuse(unrendered(fmt.Sprintf("%s takes plugins from %s, which lists none", l.file, filepath.Base(real)), cureByPipe))
		return nil
	}
	gather := inner.list(func(entry any) any {
		documents = append(documents, inner.pluginSettings(inner.locate(entry), depth+1)...)
		return nil
	})
	for _, fields := range inner.decode(inner.file, inner.read(inner.file)) {
		inner.mapping(keys{"resources": gather, "bases": gather}, "apiVersion kind metadata")(fields)
	}
	return documents
}

func (l layer) plugin(document any) any {
	fields, _ := document.(map[string]any)
	kind, _ := fields["kind"].(string)
	if fields["apiVersion"] != "builtin" || !slices.Contains(builtinPlugins, kind) {
		l.refuse(unrendered(fmt.Sprintf("%s uses the plugin %q, which kubevet does not run", l.file, kind), cureByPipe))
		return nil
	}
	rewritten := l.generatorKeys()
	rewritten["path"], rewritten["targetFilePath"], rewritten["paths"] = l.plainFile, l.plainFile, l.list(l.fileOrText)
	rewritten["replacements"] = l.list(l.replacement)
	// Another spelling of these keys must not replace what was just checked, and an annotation could name a function to run.
	rewritten["apiVersion"], rewritten["kind"] = func(any) any { return "builtin" }, func(any) any { return kind }
	rewritten["metadata"] = func(metadata any) any {
		return map[string]any{"name": lookUp(metadata, "name"), "namespace": lookUp(metadata, "namespace")}
	}
	return l.mapping(rewritten, "fieldSpecs labels annotations prefix suffix imageTag replica target patch patches jsonOp options "+
		"unsetOnly setRoleBindingSubjects name namespace behavior type")(fields)
}
