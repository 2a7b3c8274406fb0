package resource

import (
	"cmp"
	"path/filepath"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Chart is a call that installs a Helm chart.
type Chart struct {
	Call *syntax.Node
	// Program is the file whose run makes the call.
	Program string
	Source  ChartSource

	send   *send
	body   eval.Fields
	naming eval.View
	// valueFiles holds the texts of its files of values.
	valueFiles []string
}

// ChartSource is where a chart is: a LocalChart or a RemoteChart.
type ChartSource interface{ String() string }

// LocalChart is a folder or an archive in the project.
type LocalChart struct{ Path string }

func (c LocalChart) String() string { return filepath.Base(c.Path) }

// RemoteChart has a Name, which may be the URL of its archive, and mostly a Repository.
type RemoteChart struct {
	Name, Repository string
	// Version is empty if the call names none. It then takes the newest release, or with TakesPrereleases the newest of any sort.
	Version          []Wording
	TakesPrereleases bool
}

func (c RemoteChart) String() string {
	return strings.TrimPrefix(strings.TrimSuffix(c.Repository, "/")+"/"+c.Name, "/")
}

func fieldOf(fields eval.Fields, key string) eval.View {
	if field := fields.Get(key); field.Exists() {
		return field.Value
	}
	return fields.Get(spelling.SnakeCase(key)).Value
}

// chart notes the chart of a call, and the files with its values.
func (f *follower) chart(body eval.Fields) {
	body = withoutConfig(body)
	c := &Chart{Call: f.send.node, Program: f.Path(), send: f.send, body: body, naming: fieldOf(body, "chart").Only()}
	if local := fieldOf(body, "path").Only(); local.Exists() {
		c.naming = local
	}
	if c.Source = f.locateChart(body, c.naming); c.Source != nil {
		f.named.charts = append(f.named.charts, c)
		f.loadValues(c)
	}
}

// versions has an empty text where some runs name none, and so take the newest.
func (f *follower) versions(value eval.View) []Wording {
	all := f.wordings(value, 0)
	for arm := range value.Arms() {
		if arm.Kind() == eval.Null && all != nil {
			return append(all, Wording{{IsKnown: true}})
		}
	}
	return all
}

// locateChart gives nil if it cannot be told where a chart is, and notes why.
func (f *follower) locateChart(body eval.Fields, naming eval.View) ChartSource {
	if !naming.Exists() && !body.Open {
		return nil
	}
	name, isNameKnown := naming.Text()
	if reference, isInRegistry := chart.ParseReference(name); isInRegistry {
		return f.remoteChart(body, reference)
	}
	repository, isRepositoryKnown := repositoryOf(body)
	hasNoRepository := isRepositoryKnown && repository == ""
	mayBeLocal := !isNameKnown || f.isLocalChart(name) || fieldOf(body, "path").Exists()
	switch {
	case hasNoRepository && mayBeLocal:
		return f.localChart(naming)
	case isNameKnown && isRepositoryKnown:
		return f.remoteChart(body, chart.Reference{Repository: repository, Name: name})
	}
	f.unread(naming, "a chart", "its name or its repository is computed")
	return nil
}

func (f *follower) remoteChart(body eval.Fields, reference chart.Reference) RemoteChart {
	c := RemoteChart{
		Name: reference.Name, Repository: reference.Repository, Version: f.versions(fetchOption(body, "version")),
		TakesPrereleases: fetchOption(body, "devel").Only().Written() == "true",
	}
	isArchive := strings.Contains(c.Name, "://")
	switch {
	case reference.Tag != "" || reference.Digest != "" && c.Version == nil:
		c.Version = []Wording{{{Text: cmp.Or(reference.Tag, reference.Digest), IsKnown: true}}}
	case c.Version == nil && body.Open && !isArchive:
		c.Version = unknownWordings // a spread may give one
	}
	return c
}

// localChart gives nil for one that is not there.
func (f *follower) localChart(naming eval.View) ChartSource {
	path := f.existing(naming, wantedChart, f.isThere)
	if path == "" {
		return nil
	}
	if about := filepath.Join(path, "Chart.yaml"); f.files.IsFile(about) {
		f.named.paths[len(f.named.paths)-1].Target = about
	}
	return LocalChart{path}
}

func (f *follower) loadValues(c *Chart) {
	for arm := range fieldOf(c.body, "values").Arms() {
		for _, source := range append(arm.Unnamed(), arm) {
			if path, isParsed := source.File(); isParsed {
				f.load(path, load{holds: chartValues{c}, mayChange: true})
				c.valueFiles = append(c.valueFiles, f.textOf(path))
			}
		}
	}
	files, _ := elementsOf(fieldOf(c.body, "valueYamlFiles"))
	for _, asset := range files {
		if file, isFile := labelOf(asset).(fileAsset); isFile {
			f.load(file.path, load{holds: chartValues{c}})
			c.valueFiles = append(c.valueFiles, f.textOf(file.path))
		} else {
			f.noteIfStrayValueFile(asset)
		}
	}
}

// The labels of what Pulumi's FileAsset and StringAsset give.
type (
	fileAsset   struct{ path eval.View }
	stringAsset struct{ text eval.View }
)

// repositoryOf is empty if the call names none. Of a default and what may override it, it is the default.
func repositoryOf(body eval.Fields) (repository string, isKnown bool) {
	isKnown = true
	for _, options := range []eval.View{fieldOf(body, "repositoryOpts"), fieldOf(body, "fetchOpts")} {
		isKnown = isKnown && (!options.Exists() || options.Kind() == eval.Null || !options.Fields().Open)
	}
	for _, options := range []eval.Fields{fieldOf(body, "repositoryOpts").Fields(), fieldOf(body, "fetchOpts").Fields(), body} {
		for arm := range fieldOf(options, "repo").Arms() {
			if written, known := arm.Text(); known {
				return written, true
			}
			isKnown = isKnown && arm.Kind() == eval.Null
		}
	}
	return "", isKnown
}

// isLocalChart tells a path from a name such as bitnami/redis, as Helm does.
func (f *follower) isLocalChart(name string) bool {
	if strings.Contains(name, "://") {
		return false
	}
	if strings.HasPrefix(name, ".") || filepath.IsAbs(name) {
		return true
	}
	return f.folder != "" && f.isThere(filepath.Join(f.folder, name))
}
