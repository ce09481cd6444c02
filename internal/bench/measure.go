package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"
)

// A tool is a command line, and the environment variables that name its caches.
type tool struct {
	name   string
	args   []string
	caches map[string]string
}

func (t tool) clearCaches() error {
	var errs []error
	for _, dir := range t.caches {
		errs = append(errs, os.RemoveAll(dir))
	}
	return errors.Join(errs...)
}

// A cost counts a command's child processes too.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // the resident bytes of the largest process
}

// medians runs the tools in turn, several times over, calling before ahead of each round. It returns
// each tool's median times and highest peak.
func (b *bench) medians(tools []tool, rounds int, before func() error) ([]cost, error) {
	samples := make([][]cost, len(tools))
	for range rounds {
		if before != nil {
			if err := before(); err != nil {
				return nil, err
			}
		}
		for i, t := range tools {
			c, err := b.measure(t)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], c)
		}
	}
	costs := make([]cost, len(tools))
	for i := range tools {
		costs[i] = summarise(samples[i])
	}
	return costs, nil
}

func summarise(samples []cost) cost {
	var (
		walls, cpus []time.Duration
		peak        int64
	)
	for _, c := range samples {
		walls, cpus, peak = append(walls, c.wall), append(cpus, c.cpu), max(peak, c.peak)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	return cost{walls[len(walls)/2], cpus[len(cpus)/2], peak}
}

func (b *bench) measure(t tool) (cost, error) {
	cmd := exec.CommandContext(b.ctx, t.args[0], t.args[1:]...)
	cmd.Dir = b.module
	cmd.Env = cmd.Environ()
	for name, dir := range t.caches {
		cmd.Env = append(cmd.Env, name+"="+dir)
	}
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 {
		// All three tools exit with 1 on findings, but the peers do so on a failure as well.
		line, _, _ := bytes.Cut(out, []byte("\n"))
		log.Printf("%s: %.2f s, exit 1: %.100s", t.name, wall.Seconds(), line)
	} else if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", t.name, err, out)
	} else {
		log.Printf("%s: %.2f s", t.name, wall.Seconds())
	}
	state := cmd.ProcessState
	return cost{wall, state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
}

func (b *bench) goCommand(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(b.ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}

// printTable prints Markdown. The first tool is the one that the others are compared with.
func printTable(title string, tools []tool, costs []cost) {
	fmt.Printf("\n%s\n\n| Tool | Time | CPU time | Peak memory | Time / kubevet's |\n|---|--:|--:|--:|--:|\n", title)
	for i, c := range costs {
		peak := "unknown"
		if c.peak > 0 {
			peak = fmt.Sprintf("%.2f GB", float64(c.peak)/1e9)
		}
		fmt.Printf("| %s | %.2f s | %.2f s | %s | %.1f |\n",
			tools[i].name, c.wall.Seconds(), c.cpu.Seconds(), peak, c.wall.Seconds()/costs[0].wall.Seconds())
	}
}
