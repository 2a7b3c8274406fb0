package syntax

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// jsonRepairs mends a file of JSON. That has commas and brackets as code has, but is read as YAML, which takes more.
func (g *Grammar) jsonRepairs(source string, cursor int) []Repair {
	state := g.scan(source[:cursor])
	isAtWord := state.quote == "" && endsWord(source[:endOfWord(source, cursor)])
	switch {
	case isAtWord:
		return append(yamlRepairs(source, cursor), g.codeRepairs(source, cursor, state)...)
	case !isJSON(source):
		return g.codeRepairs(source, cursor, state)
	}
	// What is whole must stay so, and only a key is given the commas around it.
	repairs := []Repair{endOfToken(source, cursor, state.quote).followedBy("", source)}
	if isInObject := bytes.HasSuffix(state.open, []byte("}")); isInObject {
		repairs = g.codeRepairs(source, cursor, state)
	}
	return slices.DeleteFunc(repairs, func(r Repair) bool {
		return r.closed > 0 || !isJSON(strings.Replace(r.Source, placeholder, `""`, 1))
	})
}

func isJSON(source string) bool { return json.Valid([]byte(strings.TrimPrefix(source, "\ufeff"))) }
