package resource

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/source/document"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// Chart is a call that installs a Helm chart.
type Chart struct {
	Call *syntax.Node
	// Program is the file whose run makes the call.
	Program string
	// Local is the path of a chart in the project. Any other has a Name, which may be the URL of its archive, and mostly a Repository.
	Local, Name, Repository string
	// Version is empty if the call names none.
	Version []Wording

	send   *send
	body   eval.Fields
	naming eval.View
	// valueFiles holds the texts of its files of values.
	valueFiles []string
}

func (c *Chart) String() string {
	if c.Local != "" {
		return filepath.Base(c.Local)
	}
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
	c.Version = f.versions(cmp.Or(fieldOf(body, "version"), fieldOf(fieldOf(body, "fetchOpts").Fields(), "version")))
	if f.locateChart(c) {
		if isArchive := strings.Contains(c.Name, "://"); c.Version == nil && body.Open && !isArchive {
			c.Version = unknownWordings // a spread may give one
		}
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

// locateChart fills in where a chart is. If that cannot be told, it notes why.
func (f *follower) locateChart(c *Chart) (isLocated bool) {
	if !c.naming.Exists() && !c.body.Open {
		return false
	}
	name, isNameKnown := c.naming.Text()
	if reference, isInRegistry := chart.ParseReference(name); isInRegistry {
		c.Repository, c.Name = reference.Repository, reference.Name
		if reference.Tag != "" || reference.Digest != "" && c.Version == nil {
			c.Version = []Wording{{{Text: cmp.Or(reference.Tag, reference.Digest), IsKnown: true}}}
		}
		return true
	}
	repository, isRepositoryKnown := repositoryOf(c.body)
	hasNoRepository := isRepositoryKnown && repository == ""
	mayBeLocal := !isNameKnown || f.isLocalChart(name) || fieldOf(c.body, "path").Exists()
	switch {
	case hasNoRepository && mayBeLocal:
		return f.locateLocalChart(c)
	case isNameKnown && isRepositoryKnown:
		c.Name, c.Repository = name, repository
		return true
	}
	f.unread(c.naming, "a chart", "its name or its repository is computed")
	return false
}

func (f *follower) locateLocalChart(c *Chart) (isThere bool) {
	c.Local = f.existing(c.naming, wantedChart, f.isThere)
	if c.Local == "" {
		return false
	}
	if about := filepath.Join(c.Local, "Chart.yaml"); f.files.IsFile(about) {
		f.named.paths[len(f.named.paths)-1].Target = about
	}
	return true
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

// TakesPrereleases reports whether the call asks for the newest version of any sort, where it names none.
func (c *Chart) TakesPrereleases() bool {
	devel := cmp.Or(fieldOf(c.body, "devel"), fieldOf(fieldOf(c.body, "fetchOpts").Fields(), "devel"))
	return devel.Only().Written() == "true"
}

// mayReuseValues reports whether an upgrade may keep the values of the release before it.
func (c *Chart) mayReuseValues() bool {
	reuse := fieldOf(c.body, "reuseValues")
	return !isNothing(reuse) && reuse.Only().Written() != "false"
}

// MaySkipCRDs reports whether the cluster may get its CRDs from elsewhere.
func (c *Chart) MaySkipCRDs() bool {
	skip := c.body.Get("skipCrds", "skip_crds", "skipCRDRendering", "skip_crd_rendering").Value
	return c.maySwitchCRDsOff() || !isNothing(skip) && skip.Only().Written() != "false"
}

// crdSwitches are the values by which charts are told whether to install their CRDs.
var crdSwitches = [][]string{{"installCRDs"}, {"crds", "enabled"}, {"crds", "install"}, {"crds", "create"}}

// maySwitchCRDsOff reports whether some switch is set, and none is on wherever it is set.
func (c *Chart) maySwitchCRDsOff() (isSet bool) {
	settings := make([][]string, len(crdSwitches))
	for _, source := range c.valueFiles {
		values, _ := document.Parse([]byte(source)) // one that is broken sets nothing
		for i, keys := range crdSwitches {
			if node := document.Member(values, keys...); node != nil {
				settings[i] = append(settings[i], node.Value)
			}
		}
	}
	mayBeOff := func(written string) bool { return !strings.EqualFold(written, "true") }
	for i, keys := range crdSwitches {
		if value := fieldOf(c.body, "values").Fields().At(keys[0], keys[1:]...); value.Exists() {
			settings[i] = append(settings[i], value.Only().Written())
		}
		if settings[i] != nil && !slices.ContainsFunc(settings[i], mayBeOff) {
			return false
		}
		isSet = isSet || settings[i] != nil
	}
	return isSet
}

// MayRevive reports whether the value that serves a dropped version again is set, or may be.
func (c *Chart) MayRevive(revival *index.Revival) bool {
	if revival == nil {
		return false
	}
	value := fieldOf(c.body, "values")
	for key := range strings.SplitSeq(revival.Value, ".") {
		fields := value.Fields()
		if inner := fields.Get(key).Value; inner.Exists() {
			value = inner
			continue
		}
		mayHaveMore := value.Exists() && fields.MayHaveMore()
		return mayHaveMore || fieldOf(c.body, "valueYamlFiles").Exists()
	}
	return value.Only().Kind() != eval.Bool || value.Only().Written() == "true"
}
