// A setting is copied, given a default and overridden before it is tested.
package main

import (
	"cmp"
	"context"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	ctx  = context.Background()
	c, _ = client.New(ctrl.GetConfigOrDie(), client.Options{})
	pod  = &corev1.Pod{}
)

func orDefault(variable, fallback string) string { return cmp.Or(os.Getenv(variable), fallback) }

func parsed() {
	if isOn, _ := strconv.ParseBool(orDefault("SWEEP", "1")); isOn {
		_ = c.Delete(ctx, pod) // needs: delete pods if $SWEEP is empty, or $SWEEP is on
	}
	if period, _ := time.ParseDuration(os.Getenv("PERIOD")); period == 0 {
		_ = c.Delete(ctx, pod) // needs: delete pods if $PERIOD asks for it
	}
	if count, _ := strconv.Atoi(os.Getenv("COUNT")); count == 0 {
		_ = c.Delete(ctx, pod) // needs: delete pods if $COUNT is "0"
	}
	if isOff, _ := strconv.ParseBool(os.Getenv("OFF")); isOff == false {
		_ = c.Delete(ctx, pod) // needs: delete pods if $OFF is off
	}
}

type features struct {
	prune  *bool
	parts  []string
	byName map[string]bool
}

func optional(f features) {
	if f.prune == nil || *f.prune {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if ptr.Deref(f.prune, true) {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if len(f.parts) == 0 || slices.Contains(f.parts, "pods") {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
	if isOn, isKnown := f.byName["pods"]; isOn || !isKnown {
		_ = c.Delete(ctx, pod) // needs: delete pods
	}
}

func lists() {
	disabled := flag.String("disable", "", "")
	off := sets.New(strings.Split(*disabled, ",")...)
	if !off.Has("pods") {
		_ = c.Delete(ctx, pod) // needs: delete pods if --disable lacks "pods"
	}
	sweepers := map[string]func(){
		"pods":  func() { _ = c.Delete(ctx, pod) },            // needs: delete pods if --disable asks for it
		"nodes": func() { _ = c.Delete(ctx, &corev1.Node{}) }, // needs: delete nodes if --disable asks for it
	}
	for name, sweep := range sweepers {
		if name != *disabled {
			sweep()
		}
	}
	for _, row := range []struct {
		isOn  bool
		sweep func()
	}{
		{*flag.Bool("secrets", false, ""), func() { _ = c.Delete(ctx, &corev1.Secret{}) }}, // needs: delete secrets if --secrets is on
		{true, func() { _ = c.Delete(ctx, &corev1.Service{}) }},                            // needs: delete services
	} {
		if row.isOn {
			row.sweep()
		}
	}
}

type runner interface{ run() }

type (
	podSweeper  struct{}
	nodeSweeper struct{}
)

func (podSweeper) run()  { _ = c.Update(ctx, pod) }            // needs: update pods if --pods is on
func (nodeSweeper) run() { _ = c.Update(ctx, &corev1.Node{}) } // needs: update nodes if --nodes is on

type definition struct {
	isOn   bool
	runner runner
}

func (d *definition) start() {
	if !d.isOn {
		return
	}
	d.runner.run()
}

type job struct {
	isOn bool
	run  func()
}

func (j *job) force() { j.isOn = true }

func (j *job) start() {
	if j.isOn {
		j.run()
	}
}

func defined() {
	pods, nodes := flag.Bool("pods", true, ""), flag.Bool("nodes", false, "")
	for _, d := range []definition{{*pods, podSweeper{}}, {*nodes, nodeSweeper{}}} {
		d.start()
	}
	for _, job := range []job{{false, func() { _ = c.Create(ctx, pod) }}} { // needs: create pods
		job.force()
		job.start()
	}
}

func twice(mode *string) {
	if *mode == "auto" {
		*mode = "api"
		if *mode == "api" {
			_ = c.Delete(ctx, pod) // needs: delete pods possibly
		}
	}
	isOn := flag.Bool("on", false, "")
	if !*isOn {
		*isOn = pod.Name != ""
		if *isOn {
			_ = c.Update(ctx, pod) // needs: update pods if --on is off
		}
	}
}

func main() {
	parsed()
	optional(features{})
	lists()
	defined()
	twice(flag.String("mode", "auto", ""))
}
