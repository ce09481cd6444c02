package main

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

var (
	cleanUps     []func()
	cleanUpsLock sync.Mutex
)

// onSignal cleans up before Ctrl-C or a request to stop ends the process.
func onSignal(cleanUp func()) {
	cleanUpsLock.Lock()
	defer cleanUpsLock.Unlock()
	if cleanUps = append(cleanUps, cleanUp); len(cleanUps) > 1 {
		return
	}
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		cleanUpsLock.Lock()
		for _, cleanUp := range cleanUps {
			cleanUp()
		}
		// A shell stops a script only if the command has died of the signal.
		signal.Stop(signals)
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(received) != nil {
			os.Exit(exitTrouble)
		}
	}()
}
