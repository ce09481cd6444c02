package directive

import (
	"testing"

	"github.com/kubevet/kubevet/analyzers/leasenamespace"
	"github.com/kubevet/kubevet/analyzers/triggerchan"
	"github.com/kubevet/kubevet/internal/fixture"
)

// The test runs leasenamespace too, to see that a directive which passes for used does silence it.
func TestDirective(t *testing.T) {
	lease := leasenamespace.New()
	fixture.RunDir(t, "current", "directive", lease, New(lease, triggerchan.New()))
}
