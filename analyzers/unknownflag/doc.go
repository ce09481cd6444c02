// Package unknownflag reports a flag that an install passes and its binary does not define.
//
// A flag is renamed or dropped in the code, and a chart goes on passing it. Only the command reads
// manifests, so only it reports this rule.
//
// # Symptom
//
// The pod crashes at start with "flag provided but not defined", or under pflag "unknown flag".
//
// # Example
//
// The binary defines -metrics-bind-address, and the container has:
//
//	args: [--metrics-addr=:8080]
//
// Use the present name:
//
//	args: [--metrics-bind-address=:8080]
//
// # Reported
//
// The finding lies at func main.
//
//   - A flag that no code which main leads to defines, for any subcommand. Those of klog and zap
//     count only once InitFlags or BindFlags is called.
//   - Under pflag: one of package flag's that was never added, a long name after one dash, and an
//     underscore for a dash with no normaliser.
//   - A switch that is followed by "false" as a word of its own, which turns it on. Under package flag
//     also one that is followed by "true", if that keeps later flags from being read.
//
// # Not reported
//
//   - What follows "--", and under package flag what follows the first word.
//   - pflag's one-letter forms.
//   - A name that the program gives a library for one of its flags, as in clientcmd.FlagInfo.
//
// # Limits
//
// A container is listed as unchecked if its command is a shell or a script, or if its binary computes
// the name of a flag, takes unknown ones or uses another parser. Flags are checked with a chart's
// default values. List others in .kubevet.yaml.
package unknownflag
