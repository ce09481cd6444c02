// Package proofs shows, for each rule, that what it reports goes wrong on a real API server. See docs/proofs.md.
package proofs

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"github.com/kubevet/kubevet/proofs/internal/testbed"
	"github.com/kubevet/kubevet/proofs/leastrole"
)

// A proof is a pair of programs, in <rule>/buggy and <rule>/fixed, and what each does when it runs.
type proof struct {
	rule         string
	buggy, fixed testbed.Program

	// shape names the folder of a further proof of a rule, in place of the rule.
	shape string

	// run starts one of the two, and asserts the harm if it is the buggy one, or else the harm's absence.
	run func(s *testbed.Scene, isBuggy bool)

	// symptom is the text that run sees, and that the rule's page must quote. It is empty if the harm is silent.
	symptom string
}

func (p proof) folder() string { return cmp.Or(p.shape, p.rule) }

var proofs = []proof{
	clientMismatch, lostConfig, tokenFile, sharedConfig,
	leaseNamespace, leaseConfig, leaseLost,
	triggerChan, neverStarted, nilDependency,
	ownerKind, ownerScope, ownerLost, sharedOwner,
	rbacMissing, rbacMarker, rbacExcess, rbacUnused, rbacDenied, roleGrant, unknownFlag, installBroken, schemeMissing,
	crdStale, crdMissing,
	webhookPath, probePort, lazyInformer, fieldIndex,
	lostWrite, tombstone, deadPredicate, cacheMutation, mapOrder, ownsWithoutOwner,
	listNamespace, finalizerKept, neverSetUp, statusLoop, secretNamespace,
}

var bed *testbed.Testbed

func TestMain(m *testing.M) {
	programs := map[string]testbed.Program{"leastrole": leastrole.Run}
	for _, p := range proofs {
		programs[p.folder()+"/buggy"], programs[p.folder()+"/fixed"] = p.buggy, p.fixed
	}
	testbed.Main(programs)

	var err error
	if bed, err = testbed.New(); err == nil {
		m.Run()
		err = bed.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TestProofs(t *testing.T) {
	for _, p := range proofs {
		t.Run(p.folder(), func(t *testing.T) {
			t.Run("buggy", func(t *testing.T) { p.run(bed.Scene(t, p.folder()+"/buggy"), true) })
			t.Run("fixed", func(t *testing.T) { p.run(bed.Scene(t, p.folder()+"/fixed"), false) })
			t.Run("lint", func(t *testing.T) { checkFindings(t, p) })
			t.Run("page", func(t *testing.T) { checkPage(t, p) })
		})
	}
}
