package main

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// outline is the part of a JSON schema that may spell its kind.
type outline struct {
	Description string
	Properties  struct {
		Kind struct {
			Enum    []any
			Default any
		}
		Spec, Status struct{ Description string }
	}
	Declared []struct{ Kind string } `json:"x-kubernetes-group-version-kind"`
}

// clue is one spelling of a kind that a schema shows.
type clue struct {
	spelling string
	strength strength
}

type strength int

const (
	// A doc comment opens with the name of the type that it describes, but people type those.
	commented strength = iota
	// A tool wrote the sentence from the kind itself.
	generated
	// The API server enforces the value.
	declared
)

var (
	generatedSentences = []*regexp.Regexp{
		regexp.MustCompile(`^(\w+) is the Schema for the `),              // Kubebuilder
		regexp.MustCompile(`^Auto-generated derived type for (\w+)Spec`), // kube-rs
	}
	openingWord = regexp.MustCompile("^(?:(?:An?|The) )?`?(\\w+)")
)

// clues lists the spellings of lowerKind in the schema. A mention further into a description is
// ordinary prose ("the DATABASE statement", "virtualNetwork.json"), so it does not count.
func (o outline) clues(lowerKind string) []clue {
	var clues []clue
	note := func(spelling string, strength strength) {
		// Prose writes any noun in lower case, so only a declaration shows that a kind starts that way.
		if strings.ToLower(spelling) == lowerKind && (strength == declared || unicode.IsUpper(rune(spelling[0]))) {
			clues = append(clues, clue{spelling, strength})
		}
	}
	for _, value := range append([]any{o.Properties.Kind.Default}, o.Properties.Kind.Enum...) {
		spelling, _ := value.(string)
		note(spelling, declared)
	}
	for _, kind := range o.Declared {
		note(kind.Kind, declared)
	}
	for _, sentence := range generatedSentences {
		note(captured(sentence, o.Description), generated)
	}
	note(captured(openingWord, o.Description), commented)
	for suffix, description := range map[string]string{"Spec": o.Properties.Spec.Description, "Status": o.Properties.Status.Description} {
		if spelling, ok := strings.CutSuffix(captured(openingWord, description), suffix); ok {
			note(spelling, commented)
		}
	}
	return clues
}

func captured(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// agreedSpelling is the spelling that all the strongest clues give. It is empty if there are none or they differ.
func agreedSpelling(clues []clue) string {
	if len(clues) == 0 {
		return ""
	}
	best := slices.MaxFunc(clues, func(a, b clue) int { return int(a.strength - b.strength) })
	if slices.ContainsFunc(clues, func(c clue) bool { return c.strength == best.strength && c != best }) {
		return ""
	}
	return best.spelling
}
