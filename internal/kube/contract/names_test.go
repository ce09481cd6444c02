package contract

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/types"
	"regexp"
	"strings"
)

// qualifiedName matches an exported name of a library outside the standard one, such as "k8s.io/client-go/rest.Config.Wrap".
var qualifiedName = regexp.MustCompile(`^\w[\w-]*(\.\w+)+/[\w./-]+?(\.[A-Z]\w*){1,2}$`)

// spelledNames returns the qualified names that are string constants in the product's tables and rules. Unlike the rows
// of a table, the names that a shape or a rule compares with cannot be listed at run time.
func spelledNames() ([]string, error) {
	product, err := load(root, []string{"./internal/kube", "./internal/kube/models", "./analyzers/..."})
	if err != nil {
		return nil, err
	}
	var names []string
	for path, pkg := range product.packages {
		if !strings.HasSuffix(path, "/internal/kube") && !strings.HasSuffix(path, "/kube/models") && !strings.Contains(path, "/analyzers/") {
			continue
		}
		var files []*ast.File
		generated := map[string]bool{} // from the libraries themselves
		for _, name := range pkg.GoFiles {
			file, err := parser.ParseFile(product.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			files, generated[name] = append(files, file), ast.IsGenerated(file)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		config := types.Config{Importer: product.importer(pkg)}
		if _, err := config.Check(path, product.fset, files, info); err != nil {
			return nil, fmt.Errorf("reading the product's own source: %w", err)
		}
		for expr, typed := range info.Types {
			if typed.Value == nil || typed.Value.Kind() != constant.String || generated[product.fset.File(expr.Pos()).Name()] {
				continue
			}
			if name := constant.StringVal(typed.Value); qualifiedName.MatchString(name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}
