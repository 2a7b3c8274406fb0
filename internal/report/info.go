package report

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/operators"
	"pulumi-k8s-ls/internal/project"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/walk"
)

// Info says what applies at a path, and where each part came from. Files are shown relative to a folder.
func Info(out io.Writer, p *project.Project, releases operators.Releases, path, folder string) error {
	ix, _ := p.Index()
	i := info{p, ix, folder}
	var lines strings.Builder
	for _, row := range []struct {
		heading string
		values  []string
	}{
		{"Settings", i.settings(path)},
		{"Target", i.target()},
		{"SDK", i.sdk()},
		{"Schema", i.schema()},
		{"CRDs", i.crds()},
		{"Snapshot", i.snapshot()},
		{"Operators", i.operators(releases)},
		{"Catalogue", i.catalogue()},
	} {
		heading := row.heading + ":"
		for _, value := range row.values {
			fmt.Fprintf(&lines, "%-11s%s\n", heading, text.Printable(value))
			heading = ""
		}
	}
	_, err := io.WriteString(out, lines.String())
	return err
}

type info struct {
	*project.Project
	index  *index.Index
	folder string
}

func (i info) show(path string) string {
	if path == i.folder {
		return "the working directory"
	}
	if relative, err := filepath.Rel(i.folder, path); err == nil && len(relative) < len(path) {
		return filepath.ToSlash(relative)
	}
	return path
}

func (i info) settings(path string) []string {
	if i.SettingsFile == "" {
		return []string{"none: there is no " + project.SettingsName + " here or above"}
	}
	lines := []string{i.show(i.SettingsFile)}
	for _, extended := range i.Files()[1:] {
		lines = append(lines, "extends "+i.show(extended))
	}
	if i.Excludes(path) {
		lines = append(lines, "its exclude list covers this path")
	}
	for _, rule := range slices.Sorted(maps.Keys(i.Rules)) {
		lines = append(lines, rule+": "+i.Rules[rule])
	}
	return lines
}

func (i info) target() []string {
	why := map[project.Origin]string{
		project.FromFlag:     "from --kube-version",
		project.FromFile:     "from " + i.show(i.TargetFile),
		project.FromSnapshot: "from the snapshot " + i.show(i.SnapshotFile),
		project.FromDefault:  "by default; set kubeVersion, or take a snapshot",
	}[i.TargetOrigin]
	lines := []string{fmt.Sprintf("Kubernetes %s, %s", strings.Join(i.TargetNames(), " and "), why)}
	if i.Target.Release > index.Newest {
		lines = append(lines, fmt.Sprintf("what changed after %s is not known, so only near misses of built-in names are reported",
			index.Newest))
	}
	return lines
}

func (i info) sdk() []string {
	if i.SDK.Folder == "" {
		return []string{"none found in node_modules or a Python environment"}
	}
	return []string{i.SDK.Version + ", in " + i.show(i.SDK.Folder)}
}

func (i info) schema() []string {
	switch {
	case i.index.HasOwnProvider() && i.Schema != "":
		return []string{i.show(i.Schema) + ", as the schema setting or flag says"}
	case !i.index.HasOwnProvider() && i.SDK.Folder != "":
		return []string{i.index.ProviderSource(), "Pulumi has no usable schema or plugin for " + i.SDK.Version}
	}
	return []string{i.index.ProviderSource()}
}

func (i info) crds() []string {
	where := "there is no repository, Pulumi project or settings file to search in"
	if i.SearchRoot != "" {
		where = "searched " + i.show(i.SearchRoot)
	}
	for _, named := range i.CRDs {
		where += ", and read " + i.show(named)
	}
	lines := []string{fmt.Sprintf("%s; %s", text.Count(len(i.Definitions()), "version"), where)}
	byGroup := map[string][]*index.Kind{}
	for _, kind := range i.Definitions() {
		byGroup[kind.Group()] = append(byGroup[kind.Group()], kind)
	}
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		lines = append(lines, group+": "+i.sumUp(byGroup[group]))
	}
	return lines
}

func (i info) sumUp(kinds []*index.Kind) string {
	names, versions, files := map[string]bool{}, map[string]bool{}, map[string]bool{}
	where := kinds[0].File
	for _, kind := range kinds {
		names[kind.Kind], versions[kind.Version()], files[kind.File] = true, true, true
		for !walk.Contains(where, kind.File) && where != filepath.Dir(where) {
			where = filepath.Dir(where)
		}
	}
	where = i.show(where)
	if len(files) > 1 {
		where = text.Count(len(files), "file") + " below " + where
	}
	return fmt.Sprintf("%s at %s, from %s", text.Count(len(names), "kind"), strings.Join(slices.Sorted(maps.Keys(versions)), ", "), where)
}

func (i info) snapshot() []string {
	if i.Snapshot == nil {
		return []string{"none"}
	}
	summary := fmt.Sprintf("%s: Kubernetes %s, %s", i.show(i.SnapshotFile), i.Snapshot.Release, text.Count(len(i.Snapshot.Kinds), "kind"))
	return append([]string{summary}, i.Snapshot.Missing...)
}

func (i info) operators(releases operators.Releases) []string {
	var lines []string
	for _, installed := range releases.WithStated(i.Project) {
		line := installed.String()
		operator := index.OperatorNamed(installed.Operator)
		if installed.IsDoubtful {
			line += "; it is not certain, so it gives warnings at most"
		}
		if installed.HasUnknownPeers {
			line += "; that of another stack is not known"
		}
		if installed.IsFloor || !operator.Covers(installed.Release) {
			line += fmt.Sprintf("; the catalogue has %s to %s, so only near misses are reported in bodies", operator.Oldest.Minor(), operator.Newest.Minor())
		}
		lines = append(lines, line)
	}
	if lines == nil {
		return []string{"no release is known; state one under operators, or with --operator"}
	}
	slices.Sort(lines)
	return lines
}

func (i info) catalogue() []string {
	pairs := 0
	groups := map[string]bool{}
	for _, kind := range i.index.All() {
		if kind.Origin == index.FromCatalog {
			pairs++
			groups[kind.Group()] = true
		}
	}
	return []string{fmt.Sprintf("built in: %s of public CRDs in %s, and the releases of %s", text.Count(pairs, "version"),
		text.Count(len(groups), "group"), text.Count(len(index.Operators()), "operator"))}
}
