package tokenfile

import (
	"fmt"

	"github.com/kubevet/kubevet/internal/flow"
	"github.com/kubevet/kubevet/internal/flow/summary"
	"github.com/kubevet/kubevet/internal/report"
	"github.com/kubevet/kubevet/internal/wiring"
)

// checkOtherCredentials reports a credential that is set beside one, other than the token file, which the config brought.
func checkOtherCredentials(pass *wiring.Pass, body *flow.FuncInfo, write *summary.Event) {
	if use, origin, found := keepsCertificate(body, write); found {
		pass.Report(report.Finding{
			Pos:      pass.WritePos(write),
			Severity: report.Warning,
			Claims:   report.Claims("certificate"),
			Message: fmt.Sprintf("BearerToken is set while CertData or CertFile may still be set, from %s; "+
				"the server tries a client certificate first, so with a kubeconfig that has one requests run as its owner; "+
				"start from rest.AnonymousClientConfig", origin.Describe(pass.Where)),
			Trace: pass.Trace(wiring.At(origin.Pos(), "this config may have a client certificate"), wiring.At(write.Origin, "BearerToken is set"), useOf(use)),
		})
	}
	if use, found := passwordBesideToken(body, write); found {
		pass.Report(report.Finding{
			Pos:    pass.WritePos(write),
			Claims: report.Claims("password"),
			Message: "Password is set while the pod's own token is still there, and client-go refuses a config with both; " +
				"start from rest.AnonymousClientConfig",
			Trace: pass.Trace(wiring.At(write.Origin, "Password is set"), useOf(use)),
		})
	}
}
