package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// era is some releases that serve the same pairs: a minor release, or some of its patches. It has the CRDs of the last.
type era struct {
	from        index.OperatorRelease
	definitions map[index.Pair]index.Definition
}

type tag struct {
	name    string
	release index.OperatorRelease
}

// releaseReader reads one operator's CRDs at its tags.
type releaseReader struct {
	*operator
	store store
	crds  *crdReader
}

var stableRelease = regexp.MustCompile(`^\d+\.\d+\.\d+$`)

// minors lists the tags of the stable releases in order, those of one minor release together.
func (r releaseReader) minors(repo repository) ([][]tag, error) {
	names, err := repo.tags()
	if err != nil {
		return nil, err
	}
	byRelease := map[index.OperatorRelease]string{}
	for _, prefix := range slices.Backward(r.Tags) {
		for _, name := range names {
			number, hasPrefix := strings.CutPrefix(name, prefix)
			release, _ := index.ParseOperatorRelease(number) // the pattern tells
			isInRange := !release.Before(r.Oldest.First()) && !r.Newest.Before(release)
			if hasPrefix && stableRelease.MatchString(number) && isInRange {
				byRelease[release] = name
			}
		}
	}
	if byRelease[r.Newest] == "" {
		return nil, fmt.Errorf("no tag names the release %s", r.Newest)
	}
	var minors [][]tag
	for _, release := range slices.SortedFunc(maps.Keys(byRelease), index.OperatorRelease.Compare) {
		if len(minors) == 0 || minors[len(minors)-1][0].release.Minor() != release.Minor() {
			minors = append(minors, nil)
		}
		minors[len(minors)-1] = append(minors[len(minors)-1], tag{byRelease[release], release})
	}
	return minors, nil
}

func (r releaseReader) eras() ([]era, error) {
	repo, err := r.store.whole(r.Repository)
	if err != nil {
		return nil, err
	}
	minors, err := r.minors(repo)
	if err != nil {
		return nil, err
	}
	var eras []era
	for _, patches := range minors {
		found, err := r.erasIn(repo, patches)
		if err != nil {
			return nil, err
		}
		found[0].from = found[0].from.First()
		eras = append(eras, found...)
	}
	return eras, nil
}

// erasIn looks between the first patch and the last only if they serve different pairs.
func (r releaseReader) erasIn(repo repository, patches []tag) ([]era, error) {
	first, err := r.definitionsAt(repo, patches[0])
	if err != nil {
		return nil, err
	}
	last, err := r.definitionsAt(repo, patches[len(patches)-1])
	if err != nil {
		return nil, err
	}
	if serveTheSame(first, last) {
		return []era{{patches[0].release, last}}, nil
	}
	early, err := r.erasIn(repo, patches[:len(patches)/2])
	if err != nil {
		return nil, err
	}
	late, err := r.erasIn(repo, patches[len(patches)/2:])
	return append(early, late...), err
}

func serveTheSame(a, b map[index.Pair]index.Definition) bool {
	return maps.EqualFunc(a, b, func(a, b index.Definition) bool { return a.Unserved == b.Unserved })
}

func (r releaseReader) definitionsAt(repo repository, at tag) (map[index.Pair]index.Definition, error) {
	revisions := []revision{{repo, "refs/tags/" + at.name}}
	if r.Pins != "" {
		var err error
		if revisions, err = r.pinned(revisions[0]); err != nil {
			return nil, fmt.Errorf("%s: %w", at.name, err)
		}
	}
	byPair := map[index.Pair]index.Definition{}
	for _, rev := range revisions {
		definitions, err := r.crds.readAny(rev, r.CRDs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", at.name, err)
		}
		for _, definition := range definitions {
			if slices.Contains(r.Ignore, definition.Group()) || slices.Contains(r.Ignore, definition.Kind) {
				continue
			}
			if earlier, known := byPair[definition.Pair]; !known || earlier.Unserved {
				byPair[definition.Pair] = definition
			}
		}
	}
	return byPair, nil
}

var releaseAsset = regexp.MustCompile(`(\w+://\S+)/releases/download/([^/\s]+)/`)

// pinned lists the releases of other repositories that a release is made of, as the URLs in some of its files name them.
func (r releaseReader) pinned(rev revision) ([]revision, error) {
	files, err := rev.files([]string{r.Pins})
	if err != nil {
		return nil, err
	}
	var revisions []revision
	for _, file := range files {
		data, err := rev.read(file)
		if err != nil {
			return nil, err
		}
		if match := releaseAsset.FindSubmatch(data); match != nil {
			component, err := r.store.whole(string(match[1]))
			if err != nil {
				return nil, err
			}
			revisions = append(revisions, revision{component, "refs/tags/" + string(match[2])})
		}
	}
	if revisions == nil {
		return nil, fmt.Errorf("no file in %s names a release", r.Pins)
	}
	return revisions, nil
}
