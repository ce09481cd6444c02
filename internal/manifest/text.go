package manifest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v3"
)

// UTF8 converts a text that starts with the byte order mark of UTF-16, as PowerShell's redirection writes it.
func UTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return data
	}
	units := make([]uint16, 0, len(data)/2)
	for i := 2; i+1 < len(data); i += 2 {
		units = append(units, order.Uint16(data[i:]))
	}
	return []byte(string(utf16.Decode(units)))
}

// Split yields the text of each document of a stream, with the "---" that starts it.
func Split(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start, end := 0, 0
		for line := range bytes.Lines(data) {
			rest, hasDashes := bytes.CutPrefix(line, []byte("---"))
			isSeparator := hasDashes && (len(rest) == 0 || isSpace(rest[0]))
			if isSeparator && end > start {
				if !yield(data[start:end]) {
					return
				}
				start = end
			}
			end += len(line)
		}
		yield(data[start:])
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

// CheckSize refuses a document with too many values, whatever its kind. A parser builds all of a document before
// anything can count it, so this counts the punctuation, of which each value needs some.
func CheckSize(data []byte) error {
	if len(data) <= maxNodes {
		return nil
	}
	line := 1
	for document := range Split(data) {
		marks := 0
		for i, b := range document {
			isItem := b == '-' && i+1 < len(document) && !isWordByte(document[i+1])
			if isItem || strings.IndexByte(",:[{?", b) >= 0 {
				marks++
			}
		}
		if marks > maxNodes {
			return fmt.Errorf("line %d: this document has more than %d values", line, maxNodes)
		}
		line += bytes.Count(document, []byte("\n"))
	}
	return nil
}

func isWordByte(b byte) bool { return '!' <= b && b <= '~' }

// Values returns each document that is not empty as JSON would hold it: aliases are expanded, and keys are strings.
func Values(data []byte) (values []any, err error) {
	d := newDecoder(data)
	err = d.eachDocument(data, func(root *yaml.Node) error {
		if err := d.spend(root); err != nil {
			return err
		}
		var value any
		err := root.Decode(&value)
		if value != nil {
			values = append(values, withStringKeys(value))
		}
		return err
	})
	return values, err
}

func withStringKeys(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = withStringKeys(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withStringKeys(item)
		}
	case map[any]any:
		converted := map[string]any{}
		for key, item := range value {
			converted[fmt.Sprint(key)] = withStringKeys(item)
		}
		return converted
	}
	return value
}
