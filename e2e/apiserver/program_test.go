//go:build apiserver

package apiserver

import (
	"encoding/json"
	"regexp"
	"strings"
)

// language is how one language writes a manifest in a ConfigGroup.
type language struct {
	extension, head, tail string
	// keywords respells JSON's null, true and false.
	keywords map[string]string
	bareKeys bool
}

var (
	python = language{
		extension: ".py", head: "import pulumi_kubernetes as k8s\n\nk8s.yaml.v2.ConfigGroup(\"sample\", objs=[\n", tail: "])\n",
		keywords: map[string]string{"null": "None", "true": "True", "false": "False"},
	}
	typeScript = language{
		extension: ".ts", head: "import * as k8s from \"@pulumi/kubernetes\";\n\nnew k8s.yaml.v2.ConfigGroup(\"sample\", { objs: [\n", tail: "] });\n",
		bareKeys: true,
	}
	languages  = []language{python, typeScript}
	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
)

// program gives each value a line of its own, so that a finding's line tells which value it is about.
// It also returns the line of each location.
func (l language) program(manifest object) (text string, lines map[string]int) {
	lines = map[string]int{}
	out := strings.Split(strings.TrimSuffix(l.head, "\n"), "\n")
	var write func(at location, label string, value any)
	write = func(at location, label string, value any) {
		indent := strings.Repeat("  ", len(at)+1)
		lines[at.String()] = len(out) + 1
		switch value := value.(type) {
		case object:
			out = append(out, indent+label+"{")
			for _, key := range keysOf(value) {
				write(at.then(key), l.key(key)+": ", value[key])
			}
			out = append(out, indent+"},")
		case []any:
			out = append(out, indent+label+"[")
			for i, item := range value {
				write(at.then(i), "", item)
			}
			out = append(out, indent+"],")
		default:
			out = append(out, indent+label+l.scalar(value)+",")
		}
	}
	write(nil, "", manifest)
	return strings.Join(out, "\n") + "\n" + l.tail, lines
}

func locationAt(lines map[string]int, line int) string {
	for at, first := range lines {
		if first == line {
			return at
		}
	}
	return ""
}

func (l language) key(key string) string {
	if l.bareKeys && identifier.MatchString(key) {
		return key
	}
	return l.scalar(key)
}

func (l language) scalar(value any) string {
	encoded, _ := json.Marshal(value) // it came from YAML or JSON
	if keyword, ok := l.keywords[string(encoded)]; ok {
		return keyword
	}
	return string(encoded)
}
