package skeleton

import (
	"bytes"
	"fmt"
	"go/token"
	"slices"
)

// A Demand is what importers need of a package. The zero Demand needs nothing.
type Demand struct {
	// Exported asks for every exported name.
	Exported bool
	// Names may hold names that the package does not declare.
	Names map[string]bool
}

// Add asks for one name.
func (d *Demand) Add(name string) {
	if d.Names == nil {
		d.Names = map[string]bool{}
	}
	d.Names[name] = true
}

// A Skeleton is the part of a package that meets a Demand.
type Skeleton struct {
	// Sources has an entry for each indexed file; it is nil if nothing of that file is needed.
	Sources [][]byte
	// Imports says what Sources need of other packages, by import path as written.
	Imports map[string]*Demand
}

// Cut returns the declarations that demand names, with their methods and all that they mention.
// packageName gives the name of an imported package.
func (p *Package) Cut(demand Demand, packageName func(path string) string) Skeleton {
	c := &cutter{
		pkg: p, text: map[*decl][]byte{}, seen: map[string]bool{}, usedImports: map[*importSpec]bool{},
		imports: map[string]*Demand{}, scopes: map[*file]fileScope{},
	}
	for _, f := range p.files {
		c.scopes[f] = newFileScope(f, packageName)
	}
	for name, decls := range p.named {
		// An alias hides which type its methods belong to, so they always stay.
		aliasWithMethods := p.aliases[name] && slices.ContainsFunc(decls, func(d *decl) bool { return d.method })
		isDemanded := demand.Names[name] || demand.Exported && token.IsExported(name)
		if aliasWithMethods || isDemanded {
			c.keep([]byte(name))
		}
	}
	for len(c.queue) > 0 {
		d := c.queue[len(c.queue)-1]
		c.queue = c.queue[:len(c.queue)-1]
		if c.text[d] == nil {
			c.text[d] = c.strip(d)
		}
	}
	result := Skeleton{Imports: c.imports}
	for _, f := range p.files {
		result.Sources = append(result.Sources, c.assemble(f))
	}
	return result
}

type cutter struct {
	pkg         *Package
	scopes      map[*file]fileScope
	queue       []*decl
	seen        map[string]bool
	text        map[*decl][]byte
	usedImports map[*importSpec]bool
	imports     map[string]*Demand
	scratch     []byte
}

type fileScope struct {
	named  map[string]*importSpec
	dotted []*importSpec
}

func newFileScope(f *file, packageName func(string) string) fileScope {
	scope := fileScope{named: make(map[string]*importSpec, len(f.imports))}
	for i := range f.imports {
		switch spec := &f.imports[i]; spec.name {
		case ".":
			scope.dotted = append(scope.dotted, spec)
		case "":
			scope.named[packageName(spec.path)] = spec
		default:
			scope.named[spec.name] = spec
		}
	}
	return scope
}

// keep queues what the package declares under name, and reports whether there is any such thing.
func (c *cutter) keep(name []byte) bool {
	decls, declared := c.pkg.named[string(name)]
	if declared && !c.seen[string(name)] {
		c.seen[string(name)] = true
		c.queue = append(c.queue, decls...)
	}
	return declared
}

func (c *cutter) need(spec *importSpec, name []byte) {
	c.usedImports[spec] = true
	demand := c.imports[spec.path]
	if demand == nil {
		demand = &Demand{}
		c.imports[spec.path] = demand
	}
	if !demand.Names[string(name)] {
		demand.Add(string(name))
	}
}

// strip returns the text of d without comments and the insides of bodies and literals, and keeps
// what is mentioned there. Taking the name of a field or parameter for a mention only keeps more.
func (c *cutter) strip(d *decl) []byte {
	src, scope := d.file.src[:d.end], c.scopes[d.file]
	if d.body != 0 {
		src = src[:d.body]
	}
	var (
		out      = c.scratch[:0]
		previous lexer
		operand  []byte // the word before the last dot
		counted  bool   // the next literal is of type [...]T: its elements give its length
		brackets int    // a literal inside them is part of a length, and is not that one
	)
	l := lexer{src: src, end: d.start}
	written := d.start
	for l.next(); l.kind != eof; l.next() {
		if l.kind == ';' && src[l.start] != ';' {
			previous = l
			continue // the line break is copied as part of the next gap
		}
		out = append(appendBlank(out, src[written:l.start]), l.text()...)
		written = l.end
		switch l.kind {
		case '.':
			if operand = nil; previous.kind == word {
				operand = previous.text()
			}
		case '[':
			brackets++
		case ']':
			brackets--
			counted = counted || previous.kind == '.'
		case '{':
			switch {
			case previous.is("struct") || previous.is("interface"):
			case brackets > 0:
			case counted:
				counted = false
			default:
				l.skipBlock()
				out = append(appendBlank(out, src[written:l.start]), l.text()...)
				written = l.end
			}
		case word:
			if previous.kind == '.' && operand != nil {
				if spec := scope.named[string(operand)]; spec != nil {
					c.need(spec, l.text())
				}
			} else if !c.keep(l.text()) {
				for _, spec := range scope.dotted {
					c.need(spec, l.text())
				}
			}
		}
		previous = l
	}
	if d.body != 0 {
		out = append(out, "{}"...)
	}
	c.scratch = out
	return append([]byte{}, out...)
}

// appendBlank appends white space that moves as many lines and columns on as gap does.
func appendBlank(out, gap []byte) []byte {
	if last := bytes.LastIndexByte(gap, '\n'); last >= 0 {
		for range bytes.Count(gap[:last+1], []byte{'\n'}) {
			out = append(out, '\n')
		}
		gap = gap[last+1:]
	}
	for range gap {
		out = append(out, ' ')
	}
	return out
}

// maxBlankLines is the gap beyond which a line directive costs the parser less than blank lines do.
const maxBlankLines = 16

func (c *cutter) assemble(f *file) []byte {
	size := 0
	for _, d := range f.decls {
		size += len(c.text[d])
	}
	if size == 0 {
		return nil
	}
	out := fmt.Appendf(make([]byte, 0, size+size/4), "package %s", f.pkg)
	for i := range f.imports {
		if spec := &f.imports[i]; c.usedImports[spec] {
			out = fmt.Appendf(out, ";import %s %q", spec.name, spec.path)
		}
	}
	offset, outLine, srcLine := 0, 0, 0
	for _, d := range f.decls {
		text := c.text[d]
		if text == nil {
			continue
		}
		srcLine += bytes.Count(f.src[offset:d.start], []byte{'\n'})
		offset = d.start
		if outLine == srcLine {
			out = append(out, ';')
		} else if srcLine-outLine > maxBlankLines {
			out, outLine = fmt.Appendf(out, "\n//line :%d:1\n", srcLine+1), srcLine
		}
		for ; outLine < srcLine; outLine++ {
			out = append(out, '\n')
		}
		for range column(f.src[:d.start]) - column(out) {
			out = append(out, ' ')
		}
		out = append(out, text...)
		outLine += bytes.Count(text, []byte{'\n'})
	}
	return out
}

// column returns the length of the last line of text.
func column(text []byte) int { return len(text) - bytes.LastIndexByte(text, '\n') - 1 }
