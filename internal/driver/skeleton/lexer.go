package skeleton

import "bytes"

// A kind classifies a token. Punctuation is its own byte, and an inserted semicolon is ';'.
type kind byte

const (
	eof kind = iota
	word
	literal
)

// A lexer splits Go source just finely enough to find declarations and the names in them. Unlike
// go/scanner it allocates nothing and can leap over a body. It accepts any bytes.
type lexer struct {
	src        []byte
	kind       kind
	start, end int // of the current token
}

var (
	wordByte  = byteSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", true)
	blockByte = byteSet("{}\"'`/", false)
)

func byteSet(members string, nonASCII bool) (set [256]bool) {
	for i := range set {
		set[i] = nonASCII && i >= 0x80
	}
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

func (l *lexer) text() []byte { return l.src[l.start:l.end] }

func (l *lexer) is(keyword string) bool { return l.kind == word && string(l.text()) == keyword }

func (l *lexer) next() {
	src, i := l.src, l.end
	for i < len(src) {
		c := src[i]
		end, k := i+1, kind(c)
		switch {
		case c == '\n' && l.endsStatement():
			k = ';'
		case c <= ' ':
			i++
			continue
		case wordByte[c]:
			number := '0' <= c && c <= '9'
			for end < len(src) && (wordByte[src[end]] || number && src[end] == '.') {
				end++
			}
			if k = word; number {
				k = literal
			}
		case c == '"' || c == '\'' || c == '`':
			end, k = quoteEnd(src, i), literal
		case c == '/':
			if end = commentEnd(src, i); end == i {
				end++
			} else if l.endsStatement() && bytes.IndexByte(src[i:end], '\n') >= 0 {
				k = ';'
			} else {
				i = end
				continue
			}
		}
		l.kind, l.start, l.end = k, i, end
		return
	}
	l.kind, l.start, l.end = eof, len(src), len(src)
}

// endsStatement reports whether a line break after the current token is a semicolon.
func (l *lexer) endsStatement() bool {
	switch l.kind {
	case literal, ')', ']', '}':
		return true
	case word:
		switch string(l.text()) {
		case "chan", "const", "func", "import", "interface", "map", "package", "struct", "type", "var":
			return false
		}
		return true
	}
	return false
}

// skipBlock moves from an opening brace to the one that closes it.
func (l *lexer) skipBlock() {
	src, depth := l.src, 1
	for i := l.end; i < len(src); {
		c := src[i]
		if !blockByte[c] {
			i++
			continue
		}
		switch c {
		case '{':
			depth++
			i++
		case '}':
			if depth--; depth == 0 {
				l.kind, l.start, l.end = '}', i, i+1
				return
			}
			i++
		case '/':
			i = max(commentEnd(src, i), i+1)
		default:
			i = quoteEnd(src, i)
		}
	}
	l.kind, l.start, l.end = eof, len(src), len(src)
}

// commentEnd returns the end of the comment at i, or i if there is none. A line comment ends
// before its line break.
func commentEnd(src []byte, i int) int {
	rest := src[i+1:]
	switch {
	case len(rest) > 0 && rest[0] == '/':
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return i + 1 + n
		}
	case len(rest) > 0 && rest[0] == '*':
		if n := bytes.Index(rest[1:], []byte("*/")); n >= 0 {
			return i + n + len("/**/")
		}
	default:
		return i
	}
	return len(src)
}

// quoteEnd returns the end of the string or rune literal at i.
func quoteEnd(src []byte, i int) int {
	quote := src[i]
	for i++; i < len(src); i++ {
		switch c := src[i]; {
		case c == quote:
			return i + 1
		case c == '\\' && quote != '`':
			i++
		}
	}
	return len(src)
}
