package models

import (
	"github.com/kubevet/kubevet/internal/flow/model"
	"github.com/kubevet/kubevet/internal/kube"
)

const openshiftElection = "github.com/openshift/library-go/pkg/config/leaderelection"

// openshiftTable is of library-go, which runs client-go's election for its users.
var openshiftTable = Table{
	Calls: []Call{
		{
			Names: in(openshiftElection, "ToLeaderElectionWithLease"),
			Effects: does(onConfig(kube.UseConfig, model.Arg(0)),
				locks(lockModel{Enabled: given, ID: given, Namespace: model.Arg(1).Select("Namespace"), Identity: model.Arg(3)}),
				model.Escapes(model.Arg(0))),
		},
		{
			Names:   in(openshiftElection, "LeaderElectionDefaulting"),
			Effects: does(model.Returns(0, model.Unknown("", model.Arg(0)).With("Namespace", model.FirstSet(model.Arg(0).Select("Namespace"), model.Arg(1))))),
		},
	},
}
