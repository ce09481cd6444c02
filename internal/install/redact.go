package install

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/manifest"
)

const (
	hidden = "***"
	// minSecret is the length below which a value is more likely a word of the message than a secret.
	minSecret = 4
	// maxCause bounds a cause, in bytes. A renderer names the place first and the fault last, so the middle is cut.
	maxCause = 1000
)

var (
	credentials = regexp.MustCompile(`(://|^|[\s"'=])[^\s"'/:@]*:[^\s"']*@|(://)[^\s"'/]*@`)
	query       = regexp.MustCompile(`(://[^\s"'?#]*)[?#][^\s"']*[^\s"',:]`)
)

// oneLine makes a cause that no line of a log can be taken from, and in which no URL has a password or a token.
func oneLine(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	text = query.ReplaceAllString(credentials.ReplaceAllString(text, "$1$2"+hidden+"@"), "$1")
	if len(text) > maxCause {
		text = strings.ToValidUTF8(text[:maxCause/2]+" ... "+text[len(text)-maxCause/2:], "")
	}
	return text
}

// redact takes secrets out of a renderer's message, also where a template has encoded them.
func redact(message string, secrets []string) string {
	var words []string
	for _, secret := range secrets {
		for line := range strings.Lines(secret) {
			words = append(words, strings.TrimSpace(line))
		}
		words = append(words, base64.StdEncoding.EncodeToString([]byte(secret)))
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, word := range words {
		if len(word) >= minSecret {
			message = strings.ReplaceAll(message, word, hidden)
		}
	}
	return message
}

var flagStart = regexp.MustCompile(`^-*[\w.-]*`)

// withoutValue returns a word of a command line as a message may show it: the name of its flag, and nothing that follows.
func withoutValue(word string) string {
	name := flagStart.FindString(word)
	if rest := word[len(name):]; rest != "" && rest[0] != '=' {
		return name + " " + hidden
	}
	return name
}

// stringsIn returns all the strings and whole numbers in a decoded value, but for keys.
func stringsIn(value any) (all []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case int:
		return []string{fmt.Sprint(value), fmt.Sprint(float64(value))} // helm reads it as the latter
	case []any:
		for _, item := range value {
			all = append(all, stringsIn(item)...)
		}
	case map[string]any:
		for _, item := range value {
			all = append(all, stringsIn(item)...)
		}
	}
	return all
}

// secretsIn returns the data of the Secrets and ConfigMaps in a text of YAML, and the values of variables and of patches.
func secretsIn(text []byte) (secrets []string) {
	var visit func(value any)
	visit = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				visit(item)
			}
		case map[string]any:
			for key, item := range value {
				if inline, isText := item.(string); isText && key == "patch" {
					secrets = append(secrets, secretsIn([]byte(inline))...)
				} else if slices.Contains([]string{"data", "stringData", "value", "args"}, key) {
					secrets = append(secrets, stringsIn(item)...)
				} else {
					visit(item)
				}
			}
		}
	}
	documents, _ := manifest.Values(text) // those before a fault are still returned
	visit(documents)
	return secrets
}
