package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"

	"github.com/kubevet/kubevet/internal/overview/role"
)

const rbacUsage = `kubevet rbac prints the least role that each binary needs.

Usage:
  kubevet rbac [flags] [packages]

The role:
  -format FORMAT               yaml (default), markers or json
  -service-account NS/NAME     also print the bindings for this account
  -namespace NS                the form for a binary that works in this namespace alone
  -v                           give the line of each call, and not only its file

The roles in markers and installs:
  -compare                     print what each account needs, lacks and has to spare; -format is then text or json
  -write                       take the spare rights out of markers, manifests and templates
  -diff                        print that edit as a patch, change no file, and exit with 1 if there is one

What a change asks for:
  -base REV                    print the rights that the working tree needs and REV did not, and the reverse;
                               -format is then text (default), json or markdown
` + viewUsage

// rbacOptions are the flags that only "kubevet rbac" has.
type rbacOptions struct {
	form      role.Form
	base      string
	comparing comparing
}

// These are the server's rules for the names of a namespace and of a service account.
const dnsLabel = `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`

var (
	namespaceForm = regexp.MustCompile(`^` + dnsLabel + `$`)
	accountForm   = regexp.MustCompile(`^` + dnsLabel + `/[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`)
)

func (o *rbacOptions) define(flags *flag.FlagSet) {
	o.comparing.define(flags)
	flags.Func("service-account", "", func(value string) error {
		if !accountForm.MatchString(value) {
			return errors.New("it takes a namespace and a name, as in ops/manager")
		}
		o.form.Account.Namespace, o.form.Account.Name, _ = strings.Cut(value, "/")
		return nil
	})
	flags.Func("namespace", "", func(value string) error {
		if o.form.Namespace = value; !namespaceForm.MatchString(value) {
			return errors.New("it takes the name of one namespace")
		}
		return nil
	})
	flags.Func("base", "", func(value string) error {
		if o.base = value; value == "" || strings.HasPrefix(value, "-") {
			return errors.New("it takes a commit, a branch or a tag")
		}
		return nil
	})
}

func rbac(ctx context.Context, l *linter, args []string) (int, error) {
	var o rbacOptions
	switch err := l.parseView(args, o.define); {
	case errors.Is(err, flag.ErrHelp):
		return l.show(rbacUsage, nil), nil
	case err != nil:
		return exitTrouble, err
	case o.comparing.isAsked() && (o.base != "" || o.form != role.Form{}):
		return exitTrouble, errors.New("-compare, -write and -diff cannot be combined with -base, -namespace or -service-account")
	case o.comparing.isAsked():
		return l.compareRoles(ctx, o.comparing)
	case o.base != "" && o.form.Account.Name != "":
		return exitTrouble, errors.New("-base prints no bindings, so it cannot be combined with -service-account")
	}
	// Installs only tell which binaries are shipped, and the role of each is right without them. One that a flag names must be there.
	if l.installsAreHints = l.manifests == nil; o.base != "" {
		return l.printChange(ctx, o)
	}
	return l.printRoles(ctx, o.form)
}

func (l *linter) printRoles(ctx context.Context, form role.Form) (int, error) {
	write, err := formatOf(l, "rbac", []viewFormat[*role.Roles]{
		{"yaml", (*role.Roles).YAML}, {"markers", (*role.Roles).Markers}, {"json", (*role.Roles).JSON},
	}...)
	if err != nil {
		return exitTrouble, err
	}
	project, result, err := l.survey(ctx)
	if err != nil {
		return exitTrouble, err
	}
	if form.Account.Name != "" && len(project.Binaries) > 1 {
		return exitTrouble, fmt.Errorf("one account would get the rights of %d binaries; name the package of one, such as %s",
			len(project.Binaries), project.Binaries[0].Package)
	}
	return l.closeView(project, result, write(role.Of(project, form)))
}
