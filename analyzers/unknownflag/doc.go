// Package unknownflag reports a flag that an install passes and its binary does not define.
//
// A flag is renamed or dropped in the code, and a chart goes on passing it. No other host reads
// manifests, so only the command reports this rule.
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
// The finding lies at func main. A flag counts as defined if any package of the binary defines it
// with flag, pflag or cobra, for any subcommand. That includes libraries such as klog and zap.
//
// # Not reported
//
//   - A binary that computes the name of a flag, takes unknown ones, or uses another parser.
//   - A container whose command is a shell or a script.
//   - pflag's one-letter forms, and what follows "--".
//   - A container of which the binary lacks most flags, since it may run another.
//
// # Limits
//
// A chart is rendered with its default values. List others in .kubevet.yaml.
package unknownflag
