package output

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/kubevet/kubevet/internal/driver"
)

// Identify gives each finding its fingerprint, "hash:n". The hash covers the rule, the package, the
// enclosing declaration and the tokens of the line, so it outlasts moved lines, renamed files and
// reworded messages. n counts the findings that agree in all of these, in the order given.
//
// Baselines and code-scanning services store fingerprints: a change here needs a new baseline
// version and a new SARIF key.
func Identify(findings []driver.Finding) []Finding {
	identified := make([]Finding, len(findings))
	seen := map[string]int{}
	for i, f := range findings {
		sum := sha256.Sum256([]byte(f.Rule + "\x00" + f.Package + "\x00" + f.Declaration + "\x00" + tokens(f.Source, f.Column)))
		hash := fmt.Sprintf("%x", sum[:8])
		seen[hash]++
		identified[i] = Finding{Finding: f, Fingerprint: fmt.Sprintf("%s:%d", hash, seen[hash])}
	}
	return identified
}

// tokens returns a line of Go without its spacing and comments, with a mark at the given column.
func tokens(line string, column int) string {
	file := token.NewFileSet().AddFile("", -1, len(line))
	var s scanner.Scanner
	s.Init(file, []byte(line), nil, 0)
	var b strings.Builder
	marked := false
	for {
		pos, tok, lit := s.Scan()
		switch {
		case tok == token.EOF:
			return b.String()
		case tok == token.SEMICOLON:
			continue
		case lit == "":
			lit = tok.String()
		}
		if !marked && file.Offset(pos) >= column-1 {
			b.WriteByte('\x00')
			marked = true
		}
		b.WriteString(lit + " ")
	}
}
