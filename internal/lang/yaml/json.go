package yaml

import (
	"encoding/json"
	"regexp"
	"strings"
)

func isJSON(source string) bool {
	return strings.HasPrefix(strings.TrimSpace(source), "{") && json.Valid([]byte(source))
}

// cutJSONStream cuts objects that follow one another, as jq writes them. It gives nil for any other text.
func cutJSONStream(source string) (documents []string) {
	decoder := json.NewDecoder(strings.NewReader(source))
	for rest := source; strings.HasPrefix(strings.TrimSpace(rest), "{"); {
		if decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
		next := strings.TrimLeft(source[decoder.InputOffset():], " \t\r\n")
		documents = append(documents, rest[:len(rest)-len(next)])
		if rest = next; rest == "" {
			return documents
		}
	}
	return nil
}

// jsonEscape is what JSON has, and the YAML library does not.
var jsonEscape = regexp.MustCompile(`\\(?:/|u[dD][89a-fA-F]..|.)`)

// withYAMLEscapes respells a JSON text's own escapes, without moving anything. Strings with escapes are never judged.
func withYAMLEscapes(source string) string {
	return jsonEscape.ReplaceAllStringFunc(source, func(escape string) string {
		switch {
		case escape == `\/`:
			return `\\`
		case len(escape) > len(`\n`):
			return `\ufffd`
		}
		return escape
	})
}
