package trace

import (
	"strings"

	"github.com/kubevet/kubevet/internal/cond"
	"github.com/kubevet/kubevet/internal/inventory/link"
)

// isStarted returns the condition under which a factory's informers run. If nothing starts the factory, each is taken to be run alone.
func (t *Tracer) isStarted(factory *link.Object) (when cond.Cond) {
	if !strings.Contains(factory.Call.Name(), "InformerFactory") {
		return cond.Always
	}
	for _, use := range factory.Uses {
		if use.Position == 0 && strings.HasPrefix(use.Name(), "Start") {
			when = when.Or(cond.Without(t.earlier(use.Site), cond.Data, cond.Doubt, cond.Opaque, cond.CRD, cond.Field))
		}
	}
	if when.IsNever() {
		return cond.Always
	}
	return when.Or(cond.On(cond.Doubt, "the informer is run without its factory"))
}
