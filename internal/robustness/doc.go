// Package robustness holds the tests that concern all rules at once: unusual Go, rewrites that must
// not change a finding, and generated programs of extreme size. It has no code of its own.
package robustness
