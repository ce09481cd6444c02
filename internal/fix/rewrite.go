package fix

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/format"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kubevet/kubevet/internal/driver"
)

var errChanged = errors.New("the file has changed since it was analysed")

const byteOrderMark = "\ufeff"

// rewrite applies edits to one file and formats it, keeping its line endings.
func rewrite(before []byte, edits []driver.Edit) ([]byte, error) {
	hash := fmt.Sprintf("%x", sha256.Sum256(before))
	changes := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		if edit.FileHash != hash {
			return nil, errChanged
		}
		changes[i] = udiff.Edit{Start: edit.Start, End: edit.End, New: edit.NewText}
	}
	edited, err := udiff.ApplyBytes(before, changes)
	if err != nil {
		return nil, fmt.Errorf("the edits do not fit: %w", err)
	}
	formatted, err := format.Source(edited)
	if err != nil {
		return nil, fmt.Errorf("the fixed code would not parse: %w", err)
	}
	original, marked := strings.CutPrefix(string(before), byteOrderMark)
	after := restoreEndings(original, strings.TrimPrefix(string(formatted), byteOrderMark))
	if marked {
		after = byteOrderMark + after
	}
	return []byte(after), nil
}

// restoreEndings undoes gofmt's removal of carriage returns. A line that is as it was gets its own
// ending back, and a new line gets the file's commoner one.
func restoreEndings(original, formatted string) string {
	crlf := strings.Count(original, "\r\n")
	if crlf == 0 {
		return formatted
	}
	ending := "\n"
	if 2*crlf >= strings.Count(original, "\n") {
		ending = "\r\n"
	}
	plain := strings.ReplaceAll(original, "\r\n", "\n")
	var b strings.Builder
	at, plainAt := 0, 0 // the same place in original and in plain
	advance := func(to int) string {
		start := at
		for ; plainAt < to; plainAt, at = plainAt+1, at+1 {
			if strings.HasPrefix(original[at:], "\r\n") {
				at++
			}
		}
		return original[start:at]
	}
	for _, edit := range udiff.Lines(plain, formatted) {
		b.WriteString(advance(edit.Start))
		advance(edit.End)
		b.WriteString(strings.ReplaceAll(edit.New, "\n", ending))
	}
	b.WriteString(original[at:])
	return b.String()
}
