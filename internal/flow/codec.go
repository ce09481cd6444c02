package flow

// A codec turns the summaries of one package's analysis into bytes, and back.
type codec struct {
	universe  *universe
	positions *positionTable
	// priors has the kinds of use that the package found for each of its objects.
	priors map[*Atom][]EventKind
	// isClosed tells the packages that have no summaries to refer to.
	isClosed func(path string) bool
}
