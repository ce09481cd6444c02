package link

import "github.com/kubevet/kubevet/internal/inventory/graph"

// MayHaveMethod reports whether a named type may have a method. One of a package that is not read may have any.
func (p *Program) MayHaveMethod(goType, method string) bool {
	may, _ := p.hasMethods(graph.TypeRef(goType), method)
	return may
}
