package api

import (
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/flow/model"
)

func TestMayListen(t *testing.T) {
	for call, want := range map[string]bool{
		"net.Listen network address":            true,
		"net/http.Serve l handler":              false, // its listener is opened by another call
		"example.com/web.Run addr":              true,
		"example.com/web.Start ctx":             true,
		"example.com/web.ListenAndServe config": true,
		"example.com/script.Run program env":    false,
		"go.opentelemetry.io/otel.Start ctx":    false,
	} {
		words := strings.Fields(call)
		if got := MayListen(words[0], model.Qualifier(words[0]), words[1:]); got != want {
			t.Errorf("%s: got %t", call, got)
		}
	}
}
