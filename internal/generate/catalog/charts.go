package main

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"pulumi-k8s-ls/index"
)

// describe makes the index's record of an operator.
func (o *operator) describe(store store) (*index.Operator, error) {
	described := &index.Operator{
		Name: o.Name, Oldest: o.Oldest, Newest: o.Newest,
		Undated: o.isUndated(), Channel: o.Channel, Manifests: o.manifests(),
	}
	for _, one := range o.Charts {
		chart := index.Chart{Name: one.Name, From: one.From, MinorOnly: one.MinorOnly, Revives: one.Revives}
		if one.Numbering != nil {
			var err error
			if chart.Releases, err = one.Numbering.read(store, o.Oldest); err != nil {
				return nil, fmt.Errorf("the chart %s: %w", one.Name, err)
			}
		}
		described.Charts = append(described.Charts, chart)
	}
	return described, nil
}

// manifests spells out each way in which GitHub serves the files of a release, for the repository and for its other names.
func (o *operator) manifests() []string {
	var starts []string
	for _, address := range append([]string{o.Repository}, o.Manifests...) {
		address = strings.ToLower(strings.TrimPrefix(address, "https://"))
		repository, isOnGitHub := strings.CutPrefix(address, "github.com/")
		if !isOnGitHub {
			starts = append(starts, address)
			continue
		}
		raw := "raw.githubusercontent.com/" + repository
		for _, way := range []string{address + "/releases/download/", address + "/tree/", address + "/raw/", raw + "/", raw + "/refs/tags/"} {
			for _, prefix := range o.Tags {
				starts = append(starts, way+strings.TrimSuffix(prefix, "v"))
			}
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// read lists the versions of a chart at which the operator's minor release changes, and the newest.
func (n *numbering) read(store store, oldest index.OperatorRelease) ([]index.ChartRelease, error) {
	installs, err := n.installs(store)
	if err != nil {
		return nil, err
	}
	if installs[n.Newest].IsZero() {
		return nil, fmt.Errorf("%s never had the version %s", n.File, n.Newest)
	}
	var changes []index.ChartRelease
	for _, version := range slices.SortedFunc(maps.Keys(installs), index.OperatorRelease.Compare) {
		release := installs[version].Minor()
		isFirst := len(changes) == 0 && !release.Before(oldest.First())
		isChange := len(changes) > 0 && changes[len(changes)-1][1] != release
		if isFirst || isChange || version == n.Newest {
			changes = append(changes, index.ChartRelease{version, release})
		}
	}
	return changes, nil
}

// installs takes each version at its tag or else at its first commit, since later ones may prepare the next.
func (n *numbering) installs(store store) (map[index.OperatorRelease]index.OperatorRelease, error) {
	repo, err := store.whole(n.Repository)
	if err != nil {
		return nil, err
	}
	commits, err := repo.changesOf(n.File)
	if err != nil {
		return nil, err
	}
	tags, err := repo.tags()
	if err != nil {
		return nil, err
	}
	chartTag := regexp.MustCompile(`^` + regexp.QuoteMeta(path.Base(path.Dir(n.File))) + `(-chart)?-v?\d`)
	tags = slices.DeleteFunc(tags, func(tag string) bool { return !chartTag.MatchString(tag) })
	installs := map[index.OperatorRelease]index.OperatorRelease{}
	for _, commit := range slices.Concat(tags, commits) {
		data, err := repo.git("cat-file", "blob", commit+":"+n.File)
		if err != nil && !slices.Contains(tags, commit) { // an old tag may have the chart elsewhere
			return nil, err
		}
		var about struct{ Version, AppVersion string }
		if yaml.Unmarshal(data, &about) != nil || !stableRelease.MatchString(strings.TrimPrefix(about.Version, "v")) {
			continue // no chart was made of it
		}
		version, _ := index.ParseOperatorRelease(about.Version)
		if !installs[version].IsZero() || n.Newest.Before(version) {
			continue
		}
		if release, err := index.ParseOperatorRelease(about.AppVersion); err == nil {
			installs[version] = release
		}
	}
	return installs, nil
}
