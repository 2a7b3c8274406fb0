package project

import (
	"fmt"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
)

// StateOperator notes the release of an operator, as a flag or a setting gives it. The origin goes into messages.
func (s *Settings) StateOperator(name, release, origin string) error {
	operator := index.OperatorNamed(name)
	if operator == nil {
		return unknownOperator(name)
	}
	if releaseRange.MatchString(release) {
		return fmt.Errorf("%s: %q is a range; name the one release that you run, or plan to", name, release)
	}
	parsed, err := index.ParseOperatorRelease(release)
	if err != nil {
		return fmt.Errorf("%s: %w; the catalogue has %s to %s", name, err, operator.Oldest.Minor(), operator.Newest.Minor())
	}
	if s.Operators == nil {
		s.Operators = map[string]index.Installed{}
	}
	s.Operators[name] = index.Installed{Operator: name, Release: parsed, Origin: origin, IsStated: true}
	return nil
}

// OperatorNames lists the names that a flag or a setting may give a release.
func OperatorNames() []string {
	var names []string
	for _, operator := range index.Operators() {
		names = append(names, operator.Name)
	}
	return names
}

func unknownOperator(name string) error {
	near := spelling.Closest(text.Shorten(name), OperatorNames(), spelling.Loose)
	for _, operator := range index.Operators() {
		isChart := slices.ContainsFunc(operator.Charts, func(chart index.Chart) bool { return chart.Name == name })
		if near == nil && (isChart || strings.HasPrefix(operator.Name, name+"-")) {
			near = []string{operator.Name}
		}
	}
	if near != nil {
		return fmt.Errorf("%q is not an operator of the catalogue; did you mean %s?", name, text.Either(near))
	}
	return fmt.Errorf("%q is not an operator of the catalogue; use one of %s", text.Shorten(name), strings.Join(OperatorNames(), ", "))
}
