package resource

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang/yaml"
)

const wildcards = "*?[{"

var (
	patternGroup = regexp.MustCompile(`[!@?+*]\(`)
	asPlainGlob  = strings.NewReplacer("**", "*", "{", "[{]", "}", "[}]")
)

// groupFiles follows the files of a ConfigGroup. Beside *.yaml, a *.yml that matches nothing is only there in case.
func (f *follower) groupFiles(files eval.View) {
	f.each(files, false, f.globs)
	found := slices.Clone(f.named.paths)
	f.named.paths = slices.DeleteFunc(f.named.paths, func(missing Path) bool {
		stem := strings.TrimSuffix(missing.Written, filepath.Ext(missing.Written))
		isTwin := func(other Path) bool {
			return !other.IsMissing && strings.TrimSuffix(other.Written, filepath.Ext(other.Written)) == stem
		}
		return missing.IsMissing && strings.ContainsAny(stem, wildcards) && slices.ContainsFunc(found, isTwin)
	})
}

func (f *follower) globs(value eval.View) {
	for _, one := range f.inEachStack(value) {
		f.glob(one.View, one.stack)
	}
}

func (f *follower) glob(value eval.View, stack string) {
	written, _, _ := value.Path()
	isRich := f.root.Language.SDK.HasRichGlobs && f.send.classes[0].isOlderLoader()
	if isRich && patternGroup.MatchString(strings.TrimPrefix(written, f.folder)) {
		f.noteComputed(value, filepath.ToSlash(written), "a pattern with a group in round brackets is not followed")
		return
	}
	if !strings.ContainsAny(strings.TrimPrefix(written, f.folder), wildcards) {
		f.loadOne(value, load{holds: manifests{}, stack: stack})
		return
	}
	pattern := f.locate(value, wantedMatch)
	if pattern.Target == "" {
		return
	}
	sought := pattern.Target
	if !isRich {
		below := strings.TrimPrefix(sought, f.folder)
		sought = strings.TrimSuffix(sought, below) + asPlainGlob.Replace(below)
	}
	matches, isFollowed := f.matching(sought)
	if !isFollowed {
		f.unread(value, pattern.Written, "a pattern with brackets that reach over a slash is not followed")
		return
	}
	if f.files.IsFile(pattern.Target) { // the brackets are part of its name
		matches = []string{pattern.Target}
	}
	if matches == nil {
		f.noteMissing(pattern)
		return
	}
	pattern.Target = matches[0]
	f.noteFound(pattern)
	for _, path := range matches {
		f.named.loads = append(f.named.loads, &load{holds: manifests{}, send: f.send, value: value, stack: stack, path: path})
	}
}

// loadListed loads the manifests among the files that the program has listed itself.
func (f *follower) loadListed(value eval.View, pattern string, like load) {
	var matches []string
	if filepath.IsAbs(pattern) {
		matches, _ = f.matching(pattern)
	} else if f.folder != "" {
		matches, _ = f.matching(filepath.Join(f.folder, pattern))
	}
	if at := value.At(); at != nil {
		f.listed = append(f.listed, at)
	}
	earlier := len(f.named.loads)
	for _, path := range matches {
		picked, mayPass := value.Named(filepath.Base(path))
		mayBePassedOver := picked.Unsure() || picked.MayNeverBeReached()
		// A filter that is not followed most likely picks the YAML.
		isLikely := yaml.Language.Names(path) && (filepath.Ext(path) != ".json" || !mayBePassedOver)
		if !mayPass || strings.HasSuffix(pattern, "*") && !isLikely {
			continue
		}
		one := like
		one.send, one.value, one.path = f.send, value, path
		one.mayBePassedOver = mayBePassedOver
		one.mayChange = one.mayChange || one.mayBePassedOver
		f.named.loads = append(f.named.loads, &one)
	}
	switch {
	case matches == nil:
		f.unread(value, "some files", "none is where the program lists them")
	case len(f.named.loads) == earlier:
		f.unread(value, "some files", "none of those that the program lists is seen to be a manifest that it loads")
	}
}

// matching lists the files that an absolute pattern matches.
func (f *follower) matching(pattern string) (paths []string, isFollowed bool) {
	top := pattern
	for strings.ContainsAny(strings.TrimPrefix(top, f.folder), wildcards) {
		top = filepath.Dir(top)
	}
	rest, _ := filepath.Rel(top, pattern)
	steps := strings.Split(filepath.ToSlash(rest), "/")
	if slices.ContainsFunc(steps, func(step string) bool { return !doublestar.ValidatePattern(step) }) {
		return nil, false
	}
	if steps[len(steps)-1] == "**" {
		steps = append(steps, "*")
	}
	return f.matches(top, steps, 0), true
}

// maxGlobDepth ends a search through links that lead in a circle.
const maxGlobDepth = 12

func (f *follower) matches(folder string, patterns []string, depth int) []string {
	if len(patterns) == 0 {
		if f.files.IsFile(folder) {
			return []string{folder}
		}
		return nil
	}
	var found []string
	if patterns[0] == "**" {
		found = f.matches(folder, patterns[1:], depth)
	}
	for _, name := range f.files.Entries(folder) {
		path := filepath.Join(folder, name)
		isHidden := name[0] == '.' && patterns[0][0] != '.'
		switch {
		case depth > maxGlobDepth || name == "node_modules" || isHidden:
		case patterns[0] == "**" && !f.files.IsFile(path):
			found = append(found, f.matches(path, patterns, depth+1)...)
		case patterns[0] != "**" && doublestar.MatchUnvalidated(patterns[0], name):
			found = append(found, f.matches(path, patterns[1:], depth+1)...)
		}
	}
	return found
}
