package leasenamespace

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/flow/domain"
	"github.com/kubevet/kubevet/internal/kube"
	"github.com/kubevet/kubevet/internal/kube/events"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
	"github.com/kubevet/kubevet/internal/wiring/rulefact"
)

// defaultsNamed returns the defaults that this package gives to the setting of that name. Flags of
// one name with different defaults belong to different commands, so none of them counts.
func defaultsNamed(pass *wiring.Pass, name string) []domain.Ref {
	var overrides, ofKeys, ofFlags []domain.Ref
	disagree := false
	for _, body := range pass.Flow.Funcs {
		for e := range body.Of(kube.SettingDefault, kube.SettingOverride) {
			switch key := events.SettingOf(e).Key.Only(); {
			case key == nil || key.Kind != domain.Const || !strings.EqualFold(key.Name, name):
			case e.Kind == kube.SettingOverride:
				overrides = append(overrides, events.SettingOf(e).Value.Refs...)
			case isViperDefault(e):
				ofKeys = append(ofKeys, events.SettingOf(e).Value.Refs...)
			case events.SettingOf(e).Value.All(func(r domain.Ref) bool { return r.IsSymbolic() }): // a caller gives it
			case slices.ContainsFunc(events.SettingOf(e).Value.Refs, isSystem):
				ofFlags = append(ofFlags, events.SettingOf(e).Value.Refs...)
			default:
				disagree = true
			}
		}
	}
	switch {
	case len(overrides) > 0:
		return overrides
	case len(ofKeys) > 0 || disagree:
		return ofKeys // viper prefers its own default to a flag's
	}
	return ofFlags
}

// lookUps has, for each place where a setting is looked up by name, where its package gives it kube-system as a default.
var lookUps = rulefact.NewPackageFact("settings by name", func(pass *wiring.Pass, _ map[string][][2]report.Position) map[string][][2]report.Position {
	places := map[string][][2]report.Position{}
	for _, body := range pass.Flow.Funcs {
		for a := range body.Sites() {
			if a.Label != kube.NamedSetting || a.Arrival() != a.Pos {
				continue
			}
			for _, r := range routesFrom(defaultsNamed(pass, a.Name)...) {
				at := pass.Flow.Position(a.Pos).String()
				places[at] = [][2]report.Position{{pass.Portable(r.origin), pass.Portable(r.declared)}}
			}
		}
	}
	return places
})

// routesToLookUp returns the defaults of a setting: this package's, or else those of the package that looks it up.
func routesToLookUp(pass *wiring.Pass, setting *domain.Atom) (routes []route) {
	if own := defaultsNamed(pass, setting.Name); own != nil || pass.Flow.Local(setting.Pos).IsValid() {
		return routesFrom(own...)
	}
	for _, at := range lookUps.In(pass)[pass.Flow.Position(setting.Pos).String()] {
		routes = append(routes, route{origin: pass.PosOf(at[0]), declared: pass.PosOf(at[1])})
	}
	return routes
}

// keyOf returns the key from which viper fills a field of a struct that it decodes.
func keyOf(pass *wiring.Pass, field *domain.Atom) string {
	if field.Kind != domain.Field {
		return field.Name
	}
	name, options, _ := strings.Cut(tagOf(pass, field).Get("mapstructure"), ",")
	if options == "squash" {
		return keyOf(pass, field.Parent)
	}
	return strings.TrimPrefix(keyOf(pass, field.Parent)+"."+cmp.Or(name, field.FieldName()), ".")
}

func tagOf(pass *wiring.Pass, field *domain.Atom) reflect.StructTag {
	for _, pkg := range append([]*types.Package{pass.Pkg}, pass.Pkg.Imports()...) {
		name, declares := strings.CutPrefix(field.Owner, pkg.Path()+".")
		if owner := pkg.Scope().Lookup(name); declares && owner != nil {
			record, _ := owner.Type().Underlying().(*types.Struct)
			for i := 0; record != nil && i < record.NumFields(); i++ {
				if record.Field(i).Name() == field.FieldName() {
					return reflect.StructTag(record.Tag(i))
				}
			}
		}
	}
	return ""
}
