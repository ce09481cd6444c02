package output

import (
	"os"
	"strings"
	"unicode/utf16"

	"github.com/kubevet/kubevet/internal/report"
)

// sources holds the files read so far; one that cannot be read is empty. Go counts columns in
// bytes, while SARIF and GitHub count UTF-16 code units, so converting them takes the text.
type sources map[string]string

func (s sources) text(file string) string {
	text, ok := s[file]
	if !ok {
		data, _ := os.ReadFile(file)
		text = string(data)
		s[file] = text
	}
	return text
}

// column returns p's column in UTF-16 code units, or in bytes if the file does not reach that far.
func (s sources) column(p report.Position) int {
	number := 0
	for line := range strings.Lines(s.text(p.File)) {
		if number++; number == p.Line && 1 <= p.Column && p.Column <= len(line)+1 {
			return columnAfter(line[:p.Column-1])
		}
	}
	return p.Column
}

// position returns the line and the UTF-16 column of a byte offset that lies within text.
func position(text string, offset int) (line, column int) {
	before := text[:offset]
	return strings.Count(before, "\n") + 1, columnAfter(before[strings.LastIndexByte(before, '\n')+1:])
}

func columnAfter(prefix string) int {
	return len(utf16.Encode([]rune(strings.TrimPrefix(prefix, "\ufeff")))) + 1
}
