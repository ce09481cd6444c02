package inventory

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/inventory/graph"
)

const builtinTypes = "k8s.io/api/"

// schemes says which types the clients' schemes may have.
type schemes struct {
	unknown bool
	// added has packages and single types, and addedBelow the prefixes of projects that add whatever they like.
	added      map[string]bool
	addedBelow []string
}

func (s schemes) lacks(goType string) bool {
	return !s.unknown && goType != "" && !s.added[goType] && !s.added[model.Qualifier(goType)] &&
		!slices.ContainsFunc(s.addedBelow, func(prefix string) bool { return strings.HasPrefix(goType, prefix) })
}

// projectOf returns the start of an import path that names its repository.
func projectOf(path string) string {
	parts, length := strings.Split(path, "/"), 2
	if slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org"}, parts[0]) {
		length++
	} else if !strings.Contains(parts[0], ".") {
		length--
	}
	return strings.Join(parts[:min(length, len(parts))], "/")
}

func (p *program) readSchemes() schemes {
	inUse := p.setting(graph.ManagerScheme, graph.ClientScheme, graph.ClusterScheme)
	if len(inUse) == 0 {
		inUse = terms{globalScheme}
	}
	inUse = append(inUse, p.setting(graph.CacheScheme)...)
	s := schemes{unknown: len(inUse.of(graph.Made)) < len(inUse), added: map[string]bool{}}
	if slices.Contains(inUse, globalScheme) {
		s.addedBelow = append(s.addedBelow, builtinTypes)
	}
	for call := range p.sites {
		var given terms
		for _, arg := range call.Args {
			if graph.IsSchemeAdder(call.Callee) || call.Callee != "" && len(call.callees) == 0 {
				given = append(given, p.evaluate(arg, nil)...)
			}
		}
		isOurs := slices.ContainsFunc(given, func(t graph.Term) bool { return slices.Contains(inUse, t) })
		mayBeOurs := isOurs || !given.has(graph.Made) || given.has(graph.Unknown) || given.has(graph.Client)
		path := model.Qualifier(call.Callee)
		switch isLibrary := strings.HasPrefix(path, "k8s.io/apimachinery/") || strings.HasPrefix(path, graph.RuntimePkg); {
		case strings.HasPrefix(call.Callee, graph.Scheme+".AddKnownType"), call.Callee == graph.RegisterTypes:
			isByBuilder := call.Callee == graph.RegisterTypes || p.evaluate(call.arg(0), nil).has(graph.Unknown)
			for _, object := range given.of(graph.Type) {
				// A package always gives its own types to its builder. One that lists another's does so to use them.
				isForeign := model.Qualifier(object.Name) != call.in.pkg.Path
				s.added[object.Name] = s.added[object.Name] || isOurs || given.has(graph.Client) || isByBuilder && isForeign
			}
		case isLibrary && graph.IsSchemeAdder(call.Callee):
			s.added[call.in.pkg.Path] = s.added[call.in.pkg.Path] || isOurs // a package's own builder
		case isLibrary:
		case !graph.IsSchemeAdder(call.Callee):
			s.unknown = s.unknown || isOurs && p.packages[path] == nil && !strings.HasPrefix(path, graph.ClientGo)
		case !mayBeOurs:
		case strings.HasPrefix(path, graph.ClientGo):
			s.addedBelow = append(s.addedBelow, builtinTypes)
		case len(call.callees) > 0 || p.kinds.KindsOf(path) != nil || strings.HasPrefix(path, builtinTypes):
			s.added[path] = true
		case p.packages[path] == nil || strings.HasSuffix(path, "/scheme"):
			s.addedBelow = append(s.addedBelow, projectOf(path), builtinTypes)
		default:
			s.added[path] = true
		}
	}
	return s
}
