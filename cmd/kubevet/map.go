package main

import (
	"context"
	"errors"
	"flag"

	"github.com/kubevet/kubevet/internal/overview"
	"github.com/kubevet/kubevet/internal/overview/wiringmap"
)

const mapUsage = `kubevet map shows how each binary is wired.

Usage:
  kubevet map [flags] [packages]

  -format FORMAT               text (default), json, mermaid or dot
  -v                           also say what each rule checked, and what it could not tell
` + viewUsage

func showMap(ctx context.Context, l *linter, args []string) (int, error) {
	if err := l.parseView(args, func(*flag.FlagSet) {}); errors.Is(err, flag.ErrHelp) {
		return l.show(mapUsage, nil), nil
	} else if err != nil {
		return exitTrouble, err
	}
	write, err := formatOf(l, "map", []viewFormat[*overview.Project]{
		{"text", wiringmap.Text}, {"json", wiringmap.JSON}, {"mermaid", wiringmap.Mermaid}, {"dot", wiringmap.DOT},
	}...)
	if err != nil {
		return exitTrouble, err
	}
	project, result, err := l.survey(ctx)
	if err != nil {
		return exitTrouble, err
	}
	return l.closeView(project, result, write(project))
}
