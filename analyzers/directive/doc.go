// Package directive reports a //kubevet:ignore comment that is malformed or silences nothing.
//
// # Symptom
//
// A finding stays although it has an ignore comment, or a comment that outlived its finding hides
// the next bug on that line.
//
// # Example
//
// Wrong, since it gives no reason:
//
//	//kubevet:ignore leasenamespace
//	const leaseNamespace = "kube-system"
//
// Right:
//
//	//kubevet:ignore leasenamespace a second install in one cluster must wait for the first
//	const leaseNamespace = "kube-system"
//
// At the end of a line, a directive covers that line. In the comment right above a declaration,
// statement, field or element, it covers all of that. It silences the findings that lie there, and
// those whose trace begins there, in any package.
//
// # Reported
//
//   - No rule, no reason, a space after "//" or in the list of rules, or a word other than "ignore".
//     Such a comment silences nothing.
//   - An unknown rule. The other rules in the list are still silenced.
//   - A directive with no code before it on its line, and none right below its comment.
//   - A directive in a main package that silences no finding of a rule that it names.
//
// # Not reported
//
//   - A directive that silences nothing in an importable package: it may mark the origin of a finding
//     in an importer.
//   - The same in a package where build constraints leave out a file, or that kubevet could not
//     analyse in full.
//   - Anything in tests, test helpers and generated files.
package directive
