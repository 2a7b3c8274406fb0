package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file gives hints on the keys that no template is seen to read, and that look meant for another of the chart's values.

func (p *pass) hintAtIgnoredKey(values resource.Values, part *resource.Part, field eval.Field) {
	isInList := slices.ContainsFunc(ownersOf(part), func(owner *resource.Part) bool { return owner.IsElement })
	if isInList || part.NeedsEvidence() || !values.Ignores(part.Keys(), field.Key) {
		return
	}
	const most = 3
	taken := keysTaken(values, part)
	meant := orElse(nearValues(part, field, slices.Clone(taken), withoutMarks), orElse(sameStem(part, field, taken), otherLevels(values, part, field.Key)))
	if len(meant) > 0 && len(meant) <= most {
		p.reportUpTo(partPlace(part, field.KeyNode), Hint, "no template of the chart %s is seen to read %s, so Helm may ignore it%s",
			values.Chart.Name, part.Label(text.Shorten(field.Key)), didYouMean(meant))
	}
}

// ownersOf lists a part, and those that it lies in.
func ownersOf(part *resource.Part) (owners []*resource.Part) {
	for ; part != nil; part = part.Parent {
		owners = append(owners, part)
	}
	return owners
}

// sameStem finds replicaCount for replicas, and priorityClassName for priorityClass.
func sameStem(part *resource.Part, field eval.Field, names []string) []string {
	extends := func(short, long string) bool {
		return slices.Contains([]string{short + "s", short + "Name", strings.TrimSuffix(short, "s") + "Count"}, long)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		hasSameStem := extends(field.Key, name) || extends(name, field.Key)
		return !hasSameStem || standsBeside(part, field, name)
	})
}

// otherLevels lists the nearest paths at which the chart has a key, and which are not given already: below a part, or else above or beside it.
func otherLevels(values resource.Values, part *resource.Part, key string) []string {
	for _, owner := range ownersOf(part) {
		var paths []string
		for _, path := range holdersIn(owner.Schema, owner.Keys(), key) {
			if !values.Root.Fields.At(path[0], path[1:]...).Exists() {
				paths = append(paths, strings.Join(path, "."))
			}
		}
		if paths != nil {
			return paths
		}
	}
	return nil
}

// holdersIn gives the path to an object's own key, or else to those of the objects in it.
func holdersIn(object *index.Schema, path []string, key string) (paths [][]string) {
	if object.Fields[key] != nil {
		return [][]string{append(slices.Clip(path), key)}
	}
	for _, name := range object.FieldNames() {
		if object.Fields[name].Fields[key] != nil {
			paths = append(paths, append(slices.Clip(path), name, key))
		}
	}
	return paths
}
