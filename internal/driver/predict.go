package driver

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"runtime"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/driver/golist"
)

// neutralFlags leave packages where they are. Tags count through the build context.
var neutralFlags = []string{"-buildvcs", "-modcacherw", "-p", "-tags", "-trimpath"}

// predict is listAll without the cost of go list, for ./... in a plain module. It fails for all else.
func (g *goCommand) predict(ctx context.Context) ([]*golist.Package, error) {
	if !slices.Equal(g.cfg.Patterns, []string{"./..."}) || len(g.cfg.Overlay) > 0 || g.workFile() != "" || g.env["GOFIPS140"] != "off" {
		return nil, errors.New("not all of one module")
	}
	if language(g.env["GOVERSION"]) != language(runtime.Version()) || g.env["GOOS"] == "android" || g.env["GOOS"] == "ios" {
		return nil, errors.New("the go command may have other rules")
	}
	for flag := range strings.FieldsSeq(g.env["GOFLAGS"]) {
		if name, _, _ := strings.Cut(flag, "="); flag != "-mod=readonly" && !slices.Contains(neutralFlags, name) {
			return nil, fmt.Errorf("GOFLAGS has %s", flag)
		}
	}
	// Only the go command knows which tags its settings imply. It also judges go.mod.
	const tags = `{{with context}}{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	out, err := g.run(ctx, append([]string{"list", "-m", "-f=" + tags}, g.tagsFlag()...))
	if err != nil {
		return nil, err
	}
	return golist.Predict(golist.Setup{
		GoMod: g.env["GOMOD"], GOROOT: g.env["GOROOT"], GOMODCACHE: g.env["GOMODCACHE"],
		Context: build.Context{
			GOOS: g.env["GOOS"], GOARCH: g.env["GOARCH"], CgoEnabled: g.env["CGO_ENABLED"] == "1",
			Compiler: "gc", BuildTags: strings.Fields(string(out)),
		},
	}, g.cfg.Dir)
}
