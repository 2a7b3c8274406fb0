package project

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// SettingsName is the name of the settings file.
const SettingsName = ".pulumi-k8s-ls.yaml"

// Settings are what a settings file, an editor or the command line says. A zero value is unsaid.
type Settings struct {
	// Targets are in order, the newest last.
	Targets []index.Release
	// Schema and CRDs are absolute paths.
	Schema string
	CRDs   []string
	// Exclude holds globs, relative to base.
	Exclude []string
	// Rules maps a rule's name to a severity's.
	Rules map[string]string
	// Operators holds the releases that are stated, by name.
	Operators map[string]index.Installed
	// WholeWorkspace means that an editor wants the findings of files that are not open, too.
	WholeWorkspace bool

	base        string
	files       []string
	targetsFile string
}

const scopeKey = "diagnosticScope"

var sharedKeys = []string{"kubeVersion", "schema", "crds", "exclude", "rules", "operators"}

var fileKeys = slices.Concat(sharedKeys, []string{"extends"})

// EditorKeys are the keys of an editor's settings.
var EditorKeys = append([]string{scopeKey}, sharedKeys...)

var severities = []string{"off", "hint", "warning", "error"}

// File is the nearest settings file, or empty.
func (s Settings) File() string {
	if len(s.files) == 0 {
		return ""
	}
	return s.files[0]
}

// Files lists that file, and those that it extends.
func (s Settings) Files() []string { return slices.Clone(s.files) }

// releaseRange would otherwise pass for its first release with a suffix.
var releaseRange = regexp.MustCompile(`^(?:v?\d+\.\d+-v?\d+\.\d+|v?1\.\d\d\.\d+-v?1\.\d\d\.\d+)$`)

// StateTargets adds one release, or several with commas between them. A range stands for its two ends.
func (s *Settings) StateTargets(written string) error {
	var releases []string
	for item := range strings.SplitSeq(written, ",") {
		if item = strings.TrimSpace(item); releaseRange.MatchString(item) {
			releases = append(releases, strings.Split(item, "-")...)
		} else {
			releases = append(releases, item)
		}
	}
	for _, one := range releases {
		release, err := index.ParseRelease(one)
		if err != nil {
			return err
		}
		if at, isKnown := slices.BinarySearch(s.Targets, release); !isKnown {
			s.Targets = slices.Insert(s.Targets, at, release)
		}
	}
	return nil
}

// over fills what the settings leave unsaid from weaker ones.
func (s Settings) over(weaker Settings) Settings {
	s.Schema = cmp.Or(s.Schema, weaker.Schema)
	s.WholeWorkspace = s.WholeWorkspace || weaker.WholeWorkspace
	if s.Targets == nil {
		s.Targets, s.targetsFile = weaker.Targets, weaker.targetsFile
	}
	if s.files == nil {
		s.files = weaker.files
	}
	if s.CRDs == nil {
		s.CRDs = weaker.CRDs
	}
	if s.Exclude == nil {
		s.Exclude, s.base = weaker.Exclude, weaker.base
	}
	s.Rules = overlaid(s.Rules, weaker.Rules)
	s.Operators = overlaid(s.Operators, weaker.Operators)
	return s
}

func overlaid[V any](stronger, weaker map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, weaker)
	maps.Copy(both, stronger)
	return both
}
