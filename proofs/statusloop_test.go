package proofs

import (
	"github.com/kubevet/kubevet/proofs/internal/tenant"
	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/statusloop/buggy"
	"github.com/kubevet/kubevet/proofs/statusloop/fixed"
)

// An App that nobody edits is written again and again.
var statusLoop = proof{
	rule:  "statusloop",
	buggy: buggy.Run,
	fixed: fixed.Run,
	run: func(s *testbed.Scene, isBuggy bool) {
		serveApps(s)
		s.Start()
		synced := func(name string) *tenant.App {
			app := &tenant.App{ObjectMeta: s.Named(name)}
			s.Create(app)
			s.Until(name+" is synced", func() bool { return s.Exists(app) && !app.Status.Synced.IsZero() })
			return app
		}
		app := synced("app")
		version := app.ResourceVersion
		isWritten := func() bool { return s.Exists(app) && app.ResourceVersion != version }
		if !isBuggy {
			// The controller has one worker, so the reconcile that the write has caused is over before the canary's is.
			if synced("canary"); isWritten() {
				s.Error("the App is written again")
			}
			return
		}
		for range 3 {
			s.Until("the App is written again", isWritten)
			version = app.ResourceVersion
		}
	},
}
