//go:build runtimes

package evaluator

import (
	"regexp"
	"strings"

	"pulumi-k8s-ls/internal/eval"
)

// bestMatch finds a view that admits a value, and counts the texts in it that the view is sure of.
func bestMatch(views []eval.View, actual any) (known int, admitted bool) {
	for _, view := range views {
		if count, ok := admits(view, actual); ok {
			known, admitted = max(known, count), true
		}
	}
	return known, admitted
}

func admits(view eval.View, actual any) (known int, admitted bool) {
	for arm := range view.Arms() {
		if count, ok := admitsArm(arm, actual); ok {
			known, admitted = max(known, count), true
		}
	}
	return known, admitted
}

func admitsArm(view eval.View, actual any) (known int, admitted bool) {
	if view.Kind() == eval.Unknown || view.Unsure() {
		return 0, true
	}
	switch actual := actual.(type) {
	case string:
		written, isKnown := view.Text()
		if isKnown {
			return 1, written == actual
		}
		return 0, view.Kind() == eval.Text && fitsOutline(view, actual)
	case map[string]any:
		if view.Kind() == eval.Object {
			return admitsObject(view.Fields(), actual)
		}
	case []any:
		if view.Kind() == eval.List {
			items, whole := view.Items()
			return (&listMatch{items, actual, whole, map[[2]int]int{}}).from(0, 0)
		}
	}
	return 0, false
}

// fitsOutline holds a text to the pieces of it that are known.
func fitsOutline(view eval.View, actual string) bool {
	outline, isOne := view.Outline()
	pattern := strings.ReplaceAll(regexp.QuoteMeta(outline.String()), "…", ".*")
	return !isOne || regexp.MustCompile(`(?s)^`+pattern+`$`).MatchString(actual)
}

func admitsObject(fields eval.Fields, actual map[string]any) (known int, admitted bool) {
	views := map[string][]eval.View{}
	for _, field := range fields.All {
		_, isThere := actual[field.Key]
		if mayLack := field.Unsure || field.Value.Conditional() || field.Value.Unsure(); !isThere && !mayLack {
			return 0, false
		}
		views[field.Key] = append(views[field.Key], field.Value)
	}
	for key, value := range actual {
		count, ok := bestMatch(views[key], value)
		if isHidden := fields.Unsure || fields.Open && !isSettled(views[key]); !ok && !isHidden {
			return 0, false
		}
		known += count
	}
	return known, true
}

// isSettled reports whether a key surely has one of some values.
func isSettled(views []eval.View) bool { return len(views) == 1 && !views[0].Conditional() }

// listMatch lines a list up with its items. One that is conditional may be left out, and a list that is not whole may have more.
type listMatch struct {
	items  []eval.View
	actual []any
	whole  bool
	// tried holds the count from each pair of positions on, or -1.
	tried map[[2]int]int
}

func (m *listMatch) from(item, position int) (known int, admitted bool) {
	if item == len(m.items) {
		return 0, position == len(m.actual) || !m.whole
	}
	best, wasTried := m.tried[[2]int{item, position}]
	if wasTried {
		return max(best, 0), best >= 0
	}
	best = -1
	try := func(count, item, position int) {
		if rest, ok := m.from(item, position); ok {
			best = max(best, count+rest)
		}
	}
	if view := m.items[item]; view.Conditional() || view.Unsure() {
		try(0, item+1, position)
	}
	if position < len(m.actual) {
		if count, ok := admits(m.items[item], m.actual[position]); ok {
			try(count, item+1, position+1)
		}
		if !m.whole {
			try(0, item, position+1)
		}
	}
	m.tried[[2]int{item, position}] = best
	return max(best, 0), best >= 0
}

func leaves(value any) (count int) {
	switch value := value.(type) {
	case map[string]any:
		for _, inner := range value {
			count += leaves(inner)
		}
	case []any:
		for _, inner := range value {
			count += leaves(inner)
		}
	default:
		return 1
	}
	return count
}
