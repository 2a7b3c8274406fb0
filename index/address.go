package index

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// This file tells an operator by the address of its chart or its manifest.

// ChartAt finds the maker's chart of a name in a repository or a registry. Both results are nil for anybody else's.
func ChartAt(repository, name string) (*Operator, *Chart) {
	repository = strings.ToLower(strings.TrimRight(withoutScheme(repository), "/"))
	for _, operator := range operators() {
		for i := range operator.Charts {
			if chart := &operator.Charts[i]; chart.Name == name && slices.Contains(chart.From, repository) {
				return operator, chart
			}
		}
	}
	return nil, nil
}

// ManifestAt finds the operator whose maker publishes a URL, and the release that it names. It finds none for a sample, or a branch but that of one release.
func ManifestAt(url string) (found *Operator, release OperatorRelease) {
	url = strings.ToLower(withoutScheme(url))
	if repository, reference, isKustomization := cutReference(url); isKustomization {
		url = repository + "/tree/" + reference + "/" + url
	}
	for _, operator := range operators() {
		yieldsToEarlier := found != nil && operator.Channel == ""
		if yieldsToEarlier || !strings.Contains(url, operator.Channel) {
			continue
		}
		for _, start := range operator.Manifests {
			rest, isOwn := strings.CutPrefix(url, start)
			if !isOwn {
				continue
			}
			tag, path, _ := strings.Cut(rest, "/")
			if named, err := ParseOperatorRelease(strings.TrimPrefix(tag, "release-")); err == nil && !isSample(path) {
				found, release = operator, named
			}
		}
	}
	return found, release
}

// samplePath has what follows a folder of samples, in which some makers also keep what installs the operator.
var (
	samplePath    = regexp.MustCompile(`(?:^|/)(?:samples?|examples?|docs)/(.*)`)
	installerWord = regexp.MustCompile(`crd|operator|install`)
)

func isSample(path string) bool {
	match := samplePath.FindStringSubmatch(path)
	return match != nil && !installerWord.MatchString(match[1])
}

// cutReference reads a URL of the form host/owner/name/path?ref=tag.
func cutReference(url string) (repository, reference string, found bool) {
	const repositoryParts = 3
	path, reference, found := strings.Cut(url, "?ref=")
	parts := strings.Split(path, "/")
	reference, _, _ = strings.Cut(reference, "&")
	return strings.TrimSuffix(strings.Join(parts[:min(len(parts), repositoryParts)], "/"), ".git"), reference, found
}

func withoutScheme(url string) string {
	if _, rest, hasScheme := strings.Cut(url, "://"); hasScheme {
		return rest
	}
	return url
}

// makersAddresses holds the start of each address of a chart or a manifest: its host, and the owner on that.
var makersAddresses = sync.OnceValue(func() map[string]bool {
	starts := map[string]bool{}
	for _, operator := range operators() {
		addresses := slices.Clone(operator.Manifests)
		for _, chart := range operator.Charts {
			addresses = append(addresses, chart.From...)
		}
		for _, address := range addresses {
			host, path, _ := strings.Cut(address, "/")
			owner, _, _ := strings.Cut(path, "/")
			starts[strings.TrimSuffix(host+"/"+owner, "/")] = true
		}
	}
	return starts
})

var hostAndOwner = regexp.MustCompile(`^([\w.-]+)(/[\w.-]+)?`)

// MayNameAMaker is a quick test for a text that holds the address of a maker's chart or manifest.
func MayNameAMaker(source string) bool {
	for {
		_, rest, found := strings.Cut(source, "://")
		if !found {
			return false
		}
		if startsAtMaker(rest) {
			return true
		}
		source = rest
	}
}

func startsAtMaker(address string) bool {
	match := hostAndOwner.FindStringSubmatch(address)
	if match == nil {
		return false
	}
	withOwner, host := strings.ToLower(match[0]), strings.ToLower(match[1])
	return makersAddresses()[withOwner] || makersAddresses()[host]
}
