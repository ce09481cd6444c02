package main

import (
	"flag"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/analyzers"
)

func TestBadUsage(t *testing.T) {
	p := newProject(t, files{"go.mod": goMod, "p.go": clean})
	for args, cause := range map[string]string{
		"-only nosuch":                       `unknown rule "nosuch"`,
		"-enable nosuch":                     `unknown rule "nosuch"`,
		"./... -disable directive,nosuch":    `unknown rule "nosuch"`,
		"explain nosuch":                     `unknown rule "nosuch"`,
		"explain":                            "the name of one rule",
		"rules all":                          "takes no arguments",
		"-only=":                             "names no rule",
		"-only directive -disable directive": "every rule is off",
		"-nosuch":                            "not defined: -nosuch",
		"-directive.nosuch=1":                "not defined: -directive.nosuch",
		"-format":                            "needs an argument",
		"-format xml":                        `unknown format "xml"`,
		"-fail-on fatal":                     `unknown severity "fatal"`,
		"-exclude [":                         "malformed glob",
		"-diff -format json":                 "cannot be combined",
		"-write-baseline b -baseline b":      "cannot be combined",
		"-write-baseline ./...":              "the name of a baseline file",
		"-write-baseline p.go":               "the name of a baseline file",
		"-baseline -fix":                     "the name of a baseline file",
	} {
		p.kubevet(strings.Fields(args)...).exits(2).printsNothing().says(cause)
	}
}

func TestHelpNamesEveryFlag(t *testing.T) {
	p := newProject(t, nil)
	help := p.kubevet("help").exits(0)
	new(options).flagSet(new(analyzers.Selection), analyzers.All()).VisitAll(func(f *flag.Flag) {
		if f.Name != "version" { // it is listed as a subcommand
			help.prints("\n  -" + f.Name)
		}
	})
	p.kubevet("-h").exits(0).prints(help.stdout)
	p.kubevet("--help").exits(0).prints(help.stdout)
}

func TestRulesAndExplain(t *testing.T) {
	p := newProject(t, nil)
	list := p.kubevet("rules").exits(0)
	for _, rule := range analyzers.All() {
		name := rule.Analyzer.Name
		list.prints("\n" + name + " ")
		p.kubevet("explain", name).exits(0).prints(name + " reports").prints("# Example")
	}
}

func TestVersion(t *testing.T) {
	p := newProject(t, nil)
	p.kubevet("version").exits(0).prints("kubevet ").prints("built with go")
	p.kubevet("--version").exits(0).prints("built with go")
}
