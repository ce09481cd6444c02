package skeleton

// Mentions returns what whole files need of the packages that they import, by import path as
// written. packageName gives the name of an imported package.
func Mentions(sources [][]byte, packageName func(path string) string) map[string]*Demand {
	demands := map[string]*Demand{}
	for _, src := range sources {
		f, l := &file{}, newLexer(src)
		f.readHeader(l)
		for _, spec := range f.imports {
			if demands[spec.path] == nil {
				demands[spec.path] = &Demand{}
			}
			if spec.name == "." {
				demands[spec.path].Exported = true
			}
		}
		scope := newFileScope(f, packageName)
		var qualifier []byte // the word before the last dot
		for previous := (lexer{}); l.kind != eof; l.next() {
			switch {
			case l.kind == '.' && previous.kind == word:
				qualifier = previous.text()
			case l.kind == word && previous.kind == '.':
				if spec := scope.named[string(qualifier)]; spec != nil && !demands[spec.path].Names[string(l.text())] {
					demands[spec.path].Add(string(l.text()))
				}
			}
			previous = *l
		}
	}
	return demands
}
