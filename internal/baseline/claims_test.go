package baseline

import (
	"testing"

	"github.com/kubevet/kubevet/internal/driver"
	"github.com/kubevet/kubevet/internal/output"
	"github.com/kubevet/kubevet/internal/report"
)

func TestEntryCoversOnlyWhatItRecorded(t *testing.T) {
	log, both := report.Claims("nil", "Log"), report.Claims("nil", "Client", "Log")
	const (
		saysLog  = "R is built without Log (used at a.go:1), so the controller panics"
		saysBoth = "R is built without Client (used at a.go:5) and Log (used at a.go:9), so the controller panics"
	)
	for _, test := range []struct {
		entry   Entry
		now     []report.Claim
		covered bool
	}{
		{Entry{Claims: log}, both, false},
		{Entry{Claims: log}, report.Claims("nil", "Client"), false},
		{Entry{Claims: both}, log, true},
		{Entry{Claims: report.Claims("unsent")}, report.Claims("unwatched"), false},
		{Entry{Claims: log, Message: saysBoth}, both, false},
		{Entry{Message: saysLog}, both, false},
		{Entry{Message: saysLog}, report.Claims("nil", "Lo"), false},
		{Entry{Message: saysBoth}, log, true},
		{Entry{Message: "QPS is set after the last client"}, report.Claims("lost", "QPS", "Burst"), false},
		{Entry{Message: "QPS, Timeout and Burst are set after the last client"}, report.Claims("lost", "Timeout"), true},
		{Entry{Message: "Owns(Job) at a.go:1 never fires"}, report.Claims("not controlled", "Secret"), false},
		{Entry{Message: "no marker grants get on pods/log, which"}, report.Claims("no marker", "get on pods"), false},
		{Entry{Message: "channel is never sent on"}, report.Claims("unsent"), true},
	} {
		if got := test.entry.covers(output.Finding{Finding: driver.Finding{Claims: test.now}}); got != test.covered {
			t.Errorf("%+v covers %v: got %t", test.entry, test.now, got)
		}
	}
}
