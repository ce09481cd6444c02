// Package skeleton cuts a package's source down to the declarations that its importers need, without
// function bodies, the elements of literals, or comments. What is left keeps its lines and columns,
// and gives the same types.
//
// It works on bytes, since parsing the dependencies of a Kubernetes project costs more than all the
// rest of a run. It does not judge the source: what is malformed stays so for the parser to report.
package skeleton

import (
	"bytes"
	"strconv"
)

// A Package is an index of top-level declarations.
type Package struct {
	files []*file
	// named maps a name to its declaration, and the name of a type to its methods as well.
	named map[string][]*decl
	// aliases are the names declared with "=". A method on one belongs to some other type.
	aliases map[string]bool
}

type file struct {
	src     []byte
	pkg     string
	imports []importSpec
	decls   []*decl
}

type importSpec struct {
	name string // empty if not given
	path string
}

// A decl is a top-level declaration. A parenthesised group is one, since iota depends on it.
type decl struct {
	file       *file
	start, end int
	body       int // the offset of a function's opening brace, or 0
	method     bool
}

// Index finds the declarations in the files of one package.
func Index(sources [][]byte) *Package {
	p := &Package{named: map[string][]*decl{}, aliases: map[string]bool{}}
	for _, src := range sources {
		p.files = append(p.files, p.indexFile(src))
	}
	return p
}

func newLexer(src []byte) *lexer {
	const byteOrderMark = "\uFEFF"
	l := &lexer{src: src}
	if bytes.HasPrefix(src, []byte(byteOrderMark)) {
		l.end = len(byteOrderMark)
	}
	l.next()
	return l
}

// Header returns the start of a file, up to its first declaration that is no import. It is all that
// decides which package the file belongs to, and what that package depends on.
func Header(src []byte) []byte {
	l := newLexer(src)
	(&file{}).readHeader(l)
	return src[:l.start]
}

func (f *file) readHeader(l *lexer) {
	if l.is("package") {
		l.next()
		f.pkg = string(l.text())
		l.next()
	}
	for l.kind == ';' || l.is("import") {
		name, grouped := "", false
		for ; l.kind != eof && (grouped || l.kind != ';'); l.next() {
			switch {
			case l.kind == '(' || l.kind == ')':
				grouped = l.kind == '('
			case l.kind == literal:
				path, _ := strconv.Unquote(string(l.text())) // the go command reports a bad path
				f.imports = append(f.imports, importSpec{name, path})
				name = ""
			case l.kind == '.' || l.kind == word && !l.is("import"):
				name = string(l.text())
			}
		}
		l.next()
	}
}

func (p *Package) indexFile(src []byte) *file {
	f := &file{src: src}
	l := newLexer(src)
	for f.readHeader(l); l.kind != eof; l.next() {
		if l.kind == ';' {
			continue
		}
		d := &decl{file: f, start: l.start}
		if l.is("func") {
			p.indexFunc(l, d)
		} else {
			p.indexSpecs(l, d)
		}
		f.decls = append(f.decls, d)
	}
	return f
}

func (p *Package) declare(name []byte, d *decl) {
	if string(name) != "_" {
		p.named[string(name)] = append(p.named[string(name)], d)
	}
}

func (p *Package) indexFunc(l *lexer, d *decl) {
	l.next()
	if d.method = l.kind == '('; d.method {
		p.declare(receiverType(*l), d)
	} else {
		p.declare(l.text(), d)
	}
	typeKeyword := false
	for depth := 0; l.kind != eof && (depth > 0 || l.kind != ';'); l.next() {
		switch l.kind {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			if depth == 0 && !typeKeyword {
				d.body = l.start
			}
			l.skipBlock()
		}
		typeKeyword = l.is("struct") || l.is("interface")
		d.end = l.end
	}
	d.end = max(d.end, d.start)
}

// receiverType returns the T of "(r *T[P])".
func receiverType(l lexer) (name []byte) {
	for ; l.kind != eof && l.kind != ')' && l.kind != '['; l.next() {
		if l.kind == word {
			name = l.text()
		}
	}
	return name
}

// indexSpecs reads a const, var or type declaration.
func (p *Package) indexSpecs(l *lexer, d *decl) {
	isType := l.is("type")
	d.end = l.end
	l.next()
	specDepth := 0
	if l.kind == '(' {
		specDepth = 1
		l.next()
	}
	var name []byte
	inNames := true
	for depth := specDepth; l.kind != eof && (depth > 0 || l.kind != ';'); l.next() {
		if inNames && l.kind == word {
			name = l.text()
			p.declare(name, d)
			ahead := *l
			if ahead.next(); ahead.kind == ',' {
				*l = ahead
				continue
			}
		}
		switch l.kind {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			l.skipBlock()
		case '=':
			if isType && depth == specDepth {
				p.aliases[string(name)] = true
			}
		}
		inNames = l.kind == ';' && depth == specDepth
		d.end = l.end
	}
}

// BlankBodies overwrites the inside of each function declaration's body with spaces, keeping the
// line breaks. Everything else, comments included, stays at its offset.
func BlankBodies(src []byte) {
	for _, d := range Index([][]byte{src}).files[0].decls {
		if d.body == 0 {
			continue
		}
		for i := d.body + 1; i < d.end-1; i++ {
			if src[i] != '\n' {
				src[i] = ' '
			}
		}
	}
}
