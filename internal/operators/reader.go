package operators

import (
	"fmt"
	"path/filepath"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/workspace"
)

// reader reads what a run installs with the settings of one stack.
type reader struct {
	run   workspace.Run
	stack project.Stack
	root  string
}

func (r reader) read(isWanted func(call *syntax.Node) bool) []index.Installed {
	var found []index.Installed
	for _, chart := range r.run.Charts {
		if isWanted(chart.Call) {
			found = append(found, r.chart(chart)...)
		}
	}
	for _, download := range r.run.Downloads {
		if isWanted(download.Call) {
			found = append(found, r.download(download)...)
		}
	}
	return found
}

func (r reader) chart(chart resource.Chart) []index.Installed {
	like := index.Installed{Operator: chart.Operator.Name, Stack: r.stack.Name, Origin: "its chart at " + r.place(chart.Call)}
	versions, isDoubtful := r.texts(chart.Version)
	if versions == nil {
		return []index.Installed{like}
	}
	var found []index.Installed
	for _, written := range versions {
		installed := like
		if version, isPinned := chartVersion(written); isPinned {
			installed.Release, installed.IsFloor = chart.Installs(version)
		}
		if installed.IsDoubtful = isDoubtful; chart.MayRevive && !installed.Release.Before(chart.Revives.Since) {
			installed.Revived = chart.Revives
		}
		found = append(found, installed)
	}
	return found
}

// chartVersion also takes a range that stays within one minor release, as ~1.14.2 and 1.14.x do.
func chartVersion(written string) (index.OperatorRelease, bool) {
	exact, isRange := strings.CutPrefix(strings.TrimSpace(written), "~")
	version, err := index.ParseOperatorRelease(strings.TrimPrefix(exact, "="))
	if isRange {
		version = version.Minor()
	}
	return version, err == nil
}

func (r reader) download(download resource.Download) []index.Installed {
	var found []index.Installed
	urls, isDoubtful := r.texts(download.URL)
	for _, url := range urls {
		if operator, release := index.ManifestAt(url); operator != nil {
			found = append(found, index.Installed{
				Operator: operator.Name, Release: release, Stack: r.stack.Name, Origin: "its manifest at " + r.place(download.Call), IsDoubtful: isDoubtful,
			})
		}
	}
	return found
}

func (r reader) place(call *syntax.Node) string {
	path, err := filepath.Rel(r.root, call.Statement.Path)
	if err != nil {
		path = filepath.Base(call.Statement.Path)
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(path), r.run.Line(call))
}

// outcome is what a stack makes of a wording. They are in the order in which one piece decides for the whole.
type outcome int

const (
	written outcome = iota
	set
	// setOnCondition is a setting that the code may pass over although the stack has it.
	setOnCondition
	unknown
	hidden
	unset
)

// texts lists what a value may be in the stack. A setting that it has wins over what is written out, which is then its default.
// IsDoubtful means that something out of sight may take their place.
func (r reader) texts(wordings []resource.Wording) (texts []string, isDoubtful bool) {
	byOutcome := map[outcome][]string{}
	for _, wording := range wordings {
		text, result := r.spell(wording)
		byOutcome[result] = append(byOutcome[result], text)
	}
	switch {
	case byOutcome[hidden] != nil:
		return nil, false
	case byOutcome[set] != nil:
		return byOutcome[set], byOutcome[unknown] != nil
	}
	return append(byOutcome[written], byOutcome[setOnCondition]...), byOutcome[unknown] != nil || byOutcome[unset] != nil && r.stack.MayInherit()
}

func (r reader) spell(wording resource.Wording) (string, outcome) {
	var whole strings.Builder
	result := written
	for _, piece := range wording {
		switch {
		case piece.IsKnown:
			whole.WriteString(piece.Text)
		case piece.Setting == nil:
			result = max(result, unknown)
		default:
			value, presence := r.stack.Setting(piece.Setting.Namespace, piece.Setting.Path...)
			whole.WriteString(value)
			if presence == project.Given && !piece.Setting.Overrides {
				result = max(result, setOnCondition)
			}
			result = max(result, map[project.Presence]outcome{project.Given: set, project.Hidden: hidden, project.Absent: unset}[presence])
		}
	}
	return whole.String(), result
}
