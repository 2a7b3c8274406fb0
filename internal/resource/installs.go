package resource

import (
	"path"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/edit"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// Chart is a call that installs the chart of an operator's maker.
type Chart struct {
	Call     *syntax.Node
	Operator *index.Operator
	*index.Chart
	// Version is empty if the call names none.
	Version []Wording
	// MayRevive means that the value which serves a dropped version again is set, or may be.
	MayRevive bool
}

// Download is a call that loads manifests from a URL.
type Download struct {
	Call *syntax.Node
	URL  []Wording
}

// Installs is what a run may install operators with.
type Installs struct {
	Charts    []Chart
	Downloads []Download
}

// Installs lists the charts of operators' makers, and all URLs of manifests.
func (r *Recording) Installs() Installs {
	var found Installs
	for _, s := range r.sends {
		if len(s.classes) == 0 || s.read {
			continue
		}
		class := s.classes[0]
		for _, body := range s.bodies() {
			if strings.HasPrefix(class.Module, "helm") {
				found.Charts = append(found.Charts, r.charts(s, body)...)
			} else if class.isCollection() {
				found.Downloads = append(found.Downloads, r.downloads(s, body)...)
			}
		}
	}
	return found
}

func fieldOf(fields eval.Fields, key string) eval.View {
	return fields.Get(key, edit.SnakeCase(key)).Value
}

func (r *Recording) charts(s *send, body eval.Fields) []Chart {
	if config := body.Get("config").Value; config.Kind() == eval.Object { // as Python's older Chart calls its options
		body = config.Fields()
	}
	name, known := fieldOf(body, "chart").Only().Text()
	if !known {
		return nil
	}
	version, repositories := r.wordings(fieldOf(body, "version"), 0), []string{path.Dir(strings.TrimPrefix(name, "oci://"))}
	if strings.HasPrefix(name, "oci://") {
		name, _, _ = strings.Cut(path.Base(name), "@")
		if plain, tag, isTagged := strings.Cut(name, ":"); isTagged {
			name, version = plain, []Wording{{{Text: tag, IsKnown: true}}}
		}
	} else {
		repositories = repositoriesOf(body)
	}
	if options := fieldOf(body, "fetchOpts").Fields(); version == nil {
		version = r.wordings(fieldOf(options, "version"), 0)
	}
	for _, repository := range repositories {
		if operator, chart := index.ChartAt(repository, name); chart != nil {
			return []Chart{{s.node, operator, chart, version, mayRevive(chart.Revives, body)}}
		}
	}
	return nil
}

func repositoriesOf(body eval.Fields) []string {
	var repositories []string
	for _, options := range []eval.Fields{fieldOf(body, "repositoryOpts").Fields(), fieldOf(body, "fetchOpts").Fields(), body} {
		for arm := range fieldOf(options, "repo").Arms() {
			if repository, known := arm.Text(); known {
				repositories = append(repositories, repository)
			}
		}
	}
	return repositories
}

func mayRevive(revival *index.Revival, body eval.Fields) bool {
	if revival == nil {
		return false
	}
	value := fieldOf(body, "values")
	for key := range strings.SplitSeq(revival.Value, ".") {
		fields := value.Fields()
		if inner := fields.Get(key).Value; inner.Exists() {
			value = inner
			continue
		}
		return value.Exists() && (fields.Open || fields.Unsure) || fieldOf(body, "valueYamlFiles").Exists()
	}
	return value.Only().Kind() != eval.Bool || value.Only().Written() == "true"
}

func (r *Recording) downloads(s *send, body eval.Fields) []Download {
	var found []Download
	for _, field := range body.All {
		if !slices.Contains([]string{"file", "files", "directory", "path"}, field.Key) {
			continue
		}
		items, _ := field.Value.Only().Items()
		if field.Value.Only().Kind() != eval.List {
			items = []eval.View{field.Value}
		}
		for _, item := range items {
			found = append(found, Download{s.node, r.wordings(item, 0)})
		}
	}
	return found
}

// Line counts from 1, in the file of a call that the run made.
func (r *Recording) Line(call *syntax.Node) int {
	source := r.Source(call.Statement.Path)
	return 1 + strings.Count(source.Source[:source.Span(call).Start], "\n")
}

// Operators lists those whose releases bear on the program.
func (p *Program) Operators() []string {
	var names []string
	seen := map[string]bool{}
	for _, site := range p.Sites {
		pair, _ := PairOf(site)
		if group := pair.Group(); !seen[group] && strings.Contains(group, ".") && !p.Index.IsBuiltInGroup(group) {
			seen[group], names = true, append(names, index.OperatorsOf(group)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// MayInstall reports whether a source holds the address of an operator's maker, without parsing it.
func MayInstall(source string) bool { return index.MayNameAMaker(source) }
