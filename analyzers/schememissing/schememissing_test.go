package schememissing

import (
	"testing"

	"github.com/kubevet/kubevet/internal/fixture"
)

func TestFixtures(t *testing.T) { fixture.Run(t, New(), "current", "v014") }
