// Package app decides the order.
package app

import "fixtures.example/current/lostconfig/chain/setup"

func late() {
	cfg := setup.Config()
	setup.Connect(cfg)
	cfg.Burst = 100 // want "Burst is set after the last client was built"
}

func tunedByHelper() {
	setup.Tune(setup.Config()) // want "QPS is set on a config that is never used"
	setup.Connect(setup.Config())
}

func inTime() {
	cfg := setup.Config()
	cfg.Burst = 100
	setup.Tune(cfg)
	setup.Connect(cfg)
}
