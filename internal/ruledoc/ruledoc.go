// Package ruledoc renders the help of a rule, which comes from its doc.go, for the terminal and for
// the manual.
package ruledoc

//go:generate go run ./generate ../../docs/rules

import (
	"bytes"
	"flag"
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/analyzers"
)

// Synopsis returns the one sentence that says what a rule reports.
func Synopsis(rule analyzers.Rule) string {
	first, _, _ := strings.Cut(rule.Analyzer.Doc, "\n\n")
	first = strings.Join(strings.Fields(first), " ")
	if rest, ok := strings.CutPrefix(first, "reports "); ok {
		return "Reports " + rest
	}
	return first
}

// Default returns "on" or "off": whether the rule runs unless told otherwise.
func Default(rule analyzers.Rule) string {
	if rule.Default {
		return "on"
	}
	return "off"
}

// Text returns the whole help as plain text.
func Text(rule analyzers.Rule) string {
	printer := comment.Printer{TextCodePrefix: "    ", TextWidth: 100}
	var b strings.Builder
	b.Write(printer.Text(parse(rule)))
	if flags := options(rule); len(flags) > 0 {
		b.WriteString("\n# Flags\n\n")
		for _, f := range flags {
			fmt.Fprintf(&b, "  -%s.%s=%s\n    %s\n", rule.Analyzer.Name, f.Name, f.DefValue, f.Usage)
		}
	}
	fmt.Fprintf(&b, "\n%s\n", status(rule))
	return b.String()
}

// Markdown returns the whole help as a page.
func Markdown(rule analyzers.Rule) string {
	printer := comment.Printer{
		HeadingLevel:   2,
		HeadingID:      func(*comment.Heading) string { return "" },
		DocLinkBaseURL: "https://pkg.go.dev",
	}
	doc := parse(rule)
	var b bytes.Buffer
	fmt.Fprintf(&b, "# %s\n", rule.Analyzer.Name)
	for i, block := range doc.Content {
		b.WriteByte('\n')
		if code, ok := block.(*comment.Code); ok {
			// The printer indents code, which loses the highlighting, and the block itself after a list.
			fmt.Fprintf(&b, "```%s\n%s```\n", language(code.Text), code.Text)
		} else {
			b.Write(printer.Markdown(&comment.Doc{Content: []comment.Block{block}}))
		}
		if i == 0 {
			fmt.Fprintf(&b, "\n%s\n", status(rule))
		}
	}
	if flags := options(rule); len(flags) > 0 {
		b.WriteString("\n## Flags\n\n| Flag | Default | Meaning |\n|---|---|---|\n")
		for _, f := range flags {
			fmt.Fprintf(&b, "| `-%s.%s` | `%s` | %s |\n", rule.Analyzer.Name, f.Name, f.DefValue, cell(f.Usage))
		}
	}
	return b.String()
}

// groups sort the rules by what they protect. A rule in none has no page, which fails a test.
var groups = []struct{ protects, rules string }{
	{"Permissions", "rbacdenied rbacmissing rolegrant rbacmarker rbacexcess rbacunused"},
	{"What ships beside the code", "installbroken unknownflag crdstale crdmissing webhookpath probeport"},
	{"Reads and caches", "listnamespace secretnamespace lazyinformer fieldindex cachemutation schememissing"},
	{"Writes", "lostwrite statusloop maporder finalizerkept"},
	{"Events and start-up", "triggerchan neverstarted nildependency deadpredicate tombstone ownswithoutowner"},
	{"Owners and garbage collection", "ownerkind ownerscope ownerlost sharedowner"},
	{"Credentials and clusters", "clientmismatch lostconfig tokenfile sharedconfig"},
	{"Leader election", "leasenamespace leaseconfig leaselost"},
	{"kubevet's own comments", "directive"},
}

// Pages returns the manual's pages on the rules, and their index, by file name.
func Pages(rules []analyzers.Rule) map[string]string {
	const notice = "<!-- Generated from %s by \"go generate ./internal/ruledoc\". DO NOT EDIT. -->\n\n"
	pages := map[string]string{}
	var index strings.Builder
	fmt.Fprintf(&index, notice, "analyzers/*/doc.go")
	index.WriteString("# Rules\n\n`kubevet explain RULE` prints a rule's page in the terminal.\n")
	for _, group := range groups {
		fmt.Fprintf(&index, "\n## %s\n\n| Rule | Default | Highest severity | Summary |\n|---|---|---|---|\n", group.protects)
		for _, rule := range rules {
			if name := rule.Analyzer.Name; slices.Contains(strings.Fields(group.rules), name) {
				pages[name+".md"] = fmt.Sprintf(notice, "analyzers/"+name+"/doc.go") + Markdown(rule)
				fmt.Fprintf(&index, "| [%s](%[1]s.md) | %s | %s | %s |\n", name, Default(rule), rule.Severity, cell(Synopsis(rule)))
			}
		}
	}
	pages["README.md"] = index.String()
	return pages
}

// parse puts the rule's name back at the head of its first sentence.
func parse(rule analyzers.Rule) *comment.Doc {
	return new(comment.Parser).Parse(rule.Analyzer.Name + " " + rule.Analyzer.Doc)
}

func status(rule analyzers.Rule) string {
	return fmt.Sprintf("Default: %s. Highest severity: %s.", Default(rule), rule.Severity)
}

func options(rule analyzers.Rule) []*flag.Flag {
	var flags []*flag.Flag
	rule.Analyzer.Flags.VisitAll(func(f *flag.Flag) { flags = append(flags, f) })
	return flags
}

// language tells Go from the other thing that rule pages quote: the text of an error.
func language(code string) string {
	for _, sign := range []string{":= ", " = ", "func ", "func(", "// ", "//kubevet:", "{\n", ")\n"} {
		if strings.Contains(code, sign) {
			return "go"
		}
	}
	return "text"
}

var cell = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`).Replace
