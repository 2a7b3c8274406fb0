// Package rules judges a program's resources. Each rule is one file, with its page, its message and its fixes.
package rules

import (
	"pulumi-k8s-ls/index"
)

// Rule is one kind of mistake.
type Rule struct {
	Name     string
	Severity Severity
	// Summary is one sentence, and Details the rest of the rule's page, in Markdown.
	Summary, Details string
	// Wrong and Right are TypeScript, to follow an import of the SDK as k8s. A test holds them to their names.
	Wrong, Right string
	// Files are the other files that the examples assume, by their paths.
	Files map[string]string
	// Target is the release that the examples assume, if it matters.
	Target index.Release

	check func(*pass)
	// needsWholeBody means that what is yet to be typed may make its findings wrong.
	needsWholeBody bool
}

// All lists the rules. A literal or a class gets at most one finding, from the first rule that fits.
func All() []*Rule {
	return []*Rule{
		invalidSyntax, unknownAPIVersion, wrongAPIVersion, unknownKind, removedAPI, deprecatedAPI, unavailableAPI, classMismatch,
		invalidReference, deadComparison, unknownToken, unknownField, invalidValue, missingField, inconsistentFields,
		outputInString, unknownResource, danglingName, unknownKey, deprecatedField, missingFile, unknownChartValue, unusedIgnore,
	}
}

// Named finds a rule, or returns nil.
func Named(name string) *Rule {
	for _, rule := range All() {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}

// Names lists the rules' names.
func Names() []string {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	return names
}

// Config is what a project decides.
type Config struct {
	Target index.Target
	// Targets is nil unless there are several.
	Targets []index.Target
	// Severities overrides the rules' own, by name.
	Severities map[string]Severity
	// ConfiguresAutonaming reports whether Pulumi is told how to name objects. It may be nil.
	ConfiguresAutonaming func() bool
	// OldestSDK gives the lowest version that the project allows, if none is installed. It may be nil.
	OldestSDK func() string
	// IsServedToAll reports whether the other projects that use the file are known to have a kind. It is nil if none does.
	IsServedToAll func(*index.Kind) bool
	// StillLacking finds a release that the project installs in place of the stated one, and that lacks a kind. It may be nil.
	StillLacking func(*index.Kind) *index.Installed
}
