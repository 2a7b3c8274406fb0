package validation

import (
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
)

// value is what a body has at one place, over all the runs of a program.
type value struct {
	// owner is the nearest object that is there.
	owner *resource.Part
	// only is set if every run has this one value, as it is written. Arms holds all that some run may have.
	only *resource.Part
	arms []resource.Part
	// hidden means that some run may have a value that is none of the arms.
	hidden bool
}

// whole takes a part as given, on whatever condition it is there.
func whole(part *resource.Part) value { return value{owner: part.Parent, only: part} }

// field is what an object has under a key.
func field(owner *resource.Part, key string) value {
	v := value{owner: owner}
	if owner.Value.Exists() && owner.Value.Kind() != eval.Object {
		v.hidden = true
		return v
	}
	v.arms, v.hidden = armsUnder(key, owner.Inner())
	if owner.IsEdited() {
		isEmpty := !slices.ContainsFunc(v.arms, func(arm resource.Part) bool { return arm.Value.Kind() != eval.Null })
		v.hidden = v.hidden || owner.IsReplaced(key) || isEmpty && owner.MayGain(key)
	}
	v.findOnly()
	return v
}

// armsUnder finds the run of entries with a key, and reports whether that may also be given in another spelling.
func armsUnder(key string, entries []resource.Part) (arms []resource.Part, hasRival bool) {
	start, end := 0, 0
	for i := range entries {
		switch entry := &entries[i]; {
		case entry.Key != key:
			hasRival = hasRival || entry.Schema == nil && spelling.IsNear(entry.Key, key, spelling.Loose)
		case start == end:
			start, end = i, i+1
		case i == end:
			end++
		default:
			hasRival = true
		}
	}
	if start == end {
		return nil, hasRival
	}
	return entries[start:end:end], hasRival
}

func (v *value) findOnly() {
	isEverywhere := len(v.arms) == 1 && !v.arms[0].Value.Conditional()
	for i := range v.arms {
		v.hidden = v.hidden || !isSeen(&v.arms[i])
	}
	if !isEverywhere {
		v.hidden = v.hidden || !isComplete(v.owner)
	} else if v.arms[0].Value.Kind() == eval.Null {
		v.hidden = v.hidden || v.owner.IsPartial()
	} else if !v.hidden {
		v.only = &v.arms[0]
	}
}

// isSeen reports whether a part reaches the cluster as the sort of value that it is written as.
func isSeen(part *resource.Part) bool {
	if part.Value.Exists() && (part.Value.Kind() == eval.Unknown || part.Value.Kind() == eval.Function) {
		return false
	}
	written := part.Value.Literal()
	return !part.NeedsEvidence() && (!written.Has(syntax.Incomplete) || written.Has(syntax.Embedded))
}

// isComplete reports whether an object has no entries but those that are seen.
func isComplete(object *resource.Part) bool {
	hasVariants := object.Resource != nil && (object.Resource.APIVersion.Conditional || object.Resource.Kind.Conditional)
	return !object.Fields.MayHaveMore() && !object.NeedsEvidence() && !object.IsPartial() && !hasVariants
}

// get goes down through objects that every run has.
func (v value) get(path ...string) value {
	for _, key := range path {
		if v.only == nil {
			return value{owner: v.owner, hidden: !v.isAbsent()}
		}
		v = field(v.only, key)
	}
	return v
}

// parts yields each value that some run has, but for nulls.
func (v value) parts(yield func(*resource.Part) bool) {
	if v.only != nil {
		yield(v.only)
		return
	}
	for i := range v.arms {
		if v.arms[i].Value.Kind() != eval.Null && !yield(&v.arms[i]) {
			return
		}
	}
}

// leaves is like parts, with the items of a list in its place.
func (v value) leaves(yield func(*resource.Part) bool) {
	for part := range v.parts {
		if part.Value.Kind() != eval.List {
			if !yield(part) {
				return
			}
			continue
		}
		items := part.Inner()
		for i := range items {
			if items[i].Value.Kind() != eval.Null && !yield(&items[i]) {
				return
			}
		}
	}
}

// objects yields the leaves that are objects, and that reach the cluster as they are written.
func (v value) objects(yield func(*resource.Part) bool) {
	for part := range v.leaves {
		isObject := part.Value.Kind() == eval.Object || part.Parent == nil
		if isObject && isSeen(part) && !yield(part) {
			return
		}
	}
}

// scalars is like elements, with the texts that each has in the stacks too.
func (v value) scalars(yield func(*resource.Part) bool) {
	for part := range v.elements {
		if !yield(part) {
			return
		}
		for _, inStack := range part.InStacks() {
			if !yield(inStack) {
				return
			}
		}
	}
}

// elements is like leaves, with the values of a map in its place too.
func (v value) elements(yield func(*resource.Part) bool) {
	for part := range v.leaves {
		if !part.IsMap() {
			if !yield(part) {
				return
			}
			continue
		}
		entries := part.Inner()
		for i := range entries {
			if !yield(&entries[i]) {
				return
			}
		}
	}
}

// entries yields the entries of a map whose keys are written out.
func (v value) entries(yield func(*resource.Part) bool) {
	for object := range v.parts {
		if object.Value.Kind() != eval.Object {
			continue
		}
		inner := object.Inner()
		for i := range inner {
			entry := &inner[i]
			isWritten := entry.KeyNode != nil && !isPlaceholder(entry, entry.Key, entry.KeyNode)
			if isWritten && entry.Key != "$patch" && entry.Value.Kind() != eval.Null && !yield(entry) {
				return
			}
		}
	}
}

// isAbsent reports whether no run has a value.
func (v value) isAbsent() bool {
	for range v.parts {
		return false
	}
	return !v.hidden
}

// isListed reports whether leaves yields all the items that any run has.
func (v value) isListed() bool {
	for list := range v.parts {
		if _, isWhole := list.Value.Items(); !isWhole || list.IsPartial() {
			return false
		}
	}
	return !v.hidden
}

// filled is the state of a list or an object that has anything in it.
const filled = "{…}"

// state words a value that every run has, for a condition. What the cluster takes for absent is empty.
func (v value) state() (string, bool) {
	part := v.only
	if part == nil {
		return "", v.isAbsent()
	}
	if part.IsBlank() {
		return "", false
	}
	switch part.Value.Kind() {
	case eval.List:
		return v.stateOfCollection(v.isListed())
	case eval.Object:
		if part.IsMap() {
			return v.stateOfCollection(isComplete(part) && !part.MayGain())
		}
		return filled, true
	}
	written, known := scalarOf(part)
	isZero := written == "0" && part.Value.Kind() == eval.Number
	isFalse := written == "false" && part.Value.Kind() == eval.Bool
	if isZero || isFalse {
		return "", true
	}
	return written, known
}

func (v value) stateOfCollection(isAllSeen bool) (string, bool) {
	inner := v.only.Inner()
	for i := range inner {
		if isSeen(&inner[i]) && !inner[i].Value.Conditional() && inner[i].Value.Kind() != eval.Null {
			return filled, true
		}
	}
	return "", isAllSeen && len(inner) == 0
}

// isSet reports whether every run has a value that is not empty.
func (v value) isSet() bool {
	if v.only != nil && v.only.Value.Kind() == eval.Text {
		if _, isKnownInPart := v.only.Value.Outline(); isKnownInPart {
			return true
		}
	}
	state, known := v.state()
	return known && state != ""
}

// isEmpty reports whether the cluster takes the value for absent in every run.
func (v value) isEmpty() bool {
	state, known := v.state()
	return known && state == ""
}

// text is the string that every run has. It is empty for one that is absent.
func (v value) text() (string, bool) {
	if v.only == nil {
		return "", v.isAbsent()
	}
	return textOf(v.only)
}

// number is the number that every run has.
func (v value) number() (float64, bool) {
	if v.only == nil {
		return 0, false
	}
	return numberOf(v.only)
}

// numberOr is number for a field with a default.
func (v value) numberOr(fallback float64) (float64, bool) {
	if v.isAbsent() {
		return fallback, true
	}
	return v.number()
}

// together reports whether some run surely has both of two parts.
func together(a, b *resource.Part) bool { return a.Value.Accompanies(b.Value) }
