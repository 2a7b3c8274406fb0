package validation

import (
	"slices"
	"strconv"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/text"
)

// Violation is what a chart's schema refuses, at the part that has it or at the nearest one above.
type Violation struct {
	chart.Violation
	Part *resource.Part
	// Below is the rest of the path, if the value is one of the chart's defaults.
	Below []string
}

// CheckValues applies a chart's schemas. It keeps what holds whatever the values that cannot be seen turn out to be.
func CheckValues(values resource.Values) []Violation {
	if !values.IsExact || values.Root.Unsure {
		return nil
	}
	var found []Violation
	for nth, arms := 0, 1; nth < min(arms, maxArms); nth++ {
		d := &valueData{parts: map[string]*resource.Part{}, nth: nth}
		for _, one := range d.violations(values) {
			if nth == 0 || slices.Contains(d.chosen, one.Part) {
				found = append(found, one)
			}
		}
		arms = d.mostArms
	}
	return found
}

// maxArms bounds those of one value that are judged, since the schemas are applied once for each.
const maxArms = 4

func (d *valueData) violations(values resource.Values) (found []Violation) {
	data, _ := d.object(values.Root, nil).(map[string]any)
	isKnown := func(path []string) bool {
		mayBeSetElsewhere := !values.IsAlone && d.parts[pathKey(path)] == nil
		return d.isKnown(path) && !mayBeSetElsewhere
	}
	for _, violation := range values.Chart.Violations(data, isKnown) {
		one := d.place(violation, values.Root)
		if d.isSure(one, values.IsAlone) && (one.Extra != nil || !values.MayBeOverridden(one.Path)) {
			found = append(found, one)
		}
	}
	return found
}

func (d *valueData) place(violation chart.Violation, root *resource.Part) Violation {
	for length := len(violation.Path); length > 0; length-- {
		if part := d.parts[pathKey(violation.Path[:length])]; part != nil {
			return Violation{Violation: violation, Part: part, Below: violation.Path[length:]}
		}
	}
	return Violation{Violation: violation, Part: root, Below: violation.Path}
}

// valueData turns values into plain data, and notes where that is not all there is.
type valueData struct {
	parts map[string]*resource.Part
	// unknown lists the paths of values that are not known, and open those of objects that may have further keys.
	unknown, open [][]string
	// Of a scalar with several arms the nth is chosen. It counts as unknown to all but itself.
	nth, mostArms int
	chosen        []*resource.Part
}

func pathKey(path []string) string { return strings.Join(path, "\x00") }

// isKnown reports whether the value at a path is the one in the data, or the default.
func (d *valueData) isKnown(path []string) bool {
	isAbove := func(other []string) bool { return text.PathStartsWith(path, other) }
	return !slices.ContainsFunc(d.unknown, isAbove) && (d.parts[pathKey(path)] != nil || !slices.ContainsFunc(d.open, isAbove))
}

func (d *valueData) isSure(v Violation, isAlone bool) bool {
	isWithin := func(other []string) bool { return text.PathStartsWith(other, v.Path) }
	isHere := func(other []string) bool { return text.PathStartsWith(v.Path, other) }
	isScalar := v.Part.Value.Kind() != eval.Object && len(v.Below) == 0
	switch {
	case isScalar && slices.Contains(d.chosen, v.Part):
		return !v.HangsOnOthers
	case v.Path != nil && !d.isKnown(v.Path):
		return false
	case v.HangsOnOthers:
		return isAlone && len(d.unknown)+len(d.open) == 0
	case v.Missing != nil || len(v.Below) > 0:
		return isAlone && !slices.ContainsFunc(d.open, isHere)
	case v.HangsOnInner:
		return (isAlone || isScalar) && !slices.ContainsFunc(slices.Concat(d.unknown, d.open), isWithin)
	}
	return true
}

func (d *valueData) gap(path []string) any {
	d.unknown = append(d.unknown, path)
	return "?"
}

func (d *valueData) value(part *resource.Part, path []string) any {
	if len(d.parts) > maxObjectParts || part.Value.Conditional() || !isSeen(part) || part.IsBlank() {
		return d.gap(path)
	}
	d.parts[pathKey(path)] = part
	switch part.Value.Kind() {
	case eval.Null: // Pulumi may drop it from a list too
		return d.gap(path)
	case eval.Object:
		return d.object(part, path)
	case eval.List:
		return d.list(part, path)
	}
	if data, known := scalarData(part); known {
		return data
	}
	return d.gap(path)
}

func (d *valueData) object(part *resource.Part, path []string) any {
	if part.Fields.MayHaveMore() {
		d.open = append(d.open, path)
	}
	data, inner := map[string]any{}, part.Inner()
	for i := range inner {
		key := inner[i].Key
		if _, isDone := data[key]; isDone {
			continue
		}
		below := append(slices.Clip(path), key)
		switch arms, _ := armsUnder(key, inner); {
		case inner[i].Value.Kind() == eval.Null: // Pulumi drops it before Helm sees it, so the default stays
			d.gap(below)
		case inner[i].Value.Conditional():
			data[key] = d.oneOf(arms, below)
		default:
			data[key] = d.value(&inner[i], below)
		}
	}
	return data
}

func (d *valueData) oneOf(arms []resource.Part, path []string) any {
	unknown := d.gap(path)
	d.mostArms = max(d.mostArms, len(arms))
	if d.nth >= len(arms) {
		return unknown
	}
	arm := &arms[d.nth]
	data, isScalar := scalarData(arm)
	if !isScalar || !isSeen(arm) || arm.IsBlank() {
		return unknown
	}
	d.parts[pathKey(path)], d.chosen = arm, append(d.chosen, arm)
	return data
}

func (d *valueData) list(part *resource.Part, path []string) any {
	inner := part.Inner()
	if _, isWhole := part.Value.Items(); !isWhole {
		d.open = append(d.open, path)
	}
	data := make([]any, len(inner))
	for i := range inner {
		data[i] = d.value(&inner[i], append(slices.Clip(path), strconv.Itoa(i)))
	}
	return data
}
