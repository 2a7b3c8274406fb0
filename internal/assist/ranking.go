package assist

import (
	"slices"
	"strings"
)

// matching keeps the items that have the typed letters in order, those that have them side by side first.
func matching(items []Item, typed string) []Item {
	items = slices.DeleteFunc(items, func(item Item) bool { return !isSubsequence(typed, strings.ToLower(item.Label)) })
	rank := func(item Item) int { return lastIf(!strings.Contains(strings.ToLower(item.Label), typed)) }
	slices.SortStableFunc(items, func(a, b Item) int { return rank(a) - rank(b) })
	return items
}

// stemFirst puts Certificate ahead of CertificateSigningRequest: typing on reaches the longer name, and never the shorter.
func stemFirst(items []Item, typed string) []Item {
	const telling = 5 // fewer letters say too little to pass over the likeliest kind
	fits := func(item Item) bool { return strings.HasPrefix(strings.ToLower(item.Label), typed) }
	best := slices.IndexFunc(items, fits)
	if best < 0 || len(typed) < telling {
		return items
	}
	stem := slices.IndexFunc(items, func(item Item) bool {
		isStem := item.Label != items[best].Label && strings.HasPrefix(items[best].Label, item.Label)
		return isStem && item.isCommon && fits(item)
	})
	if stem < 0 {
		return items
	}
	return slices.Concat(items[stem:stem+1], items[:stem], items[stem+1:])
}

func isSubsequence(typed, label string) bool {
	for _, r := range typed {
		at := strings.IndexRune(label, r)
		if at < 0 {
			return false
		}
		label = label[at+1:]
	}
	return true
}

// lastIf is a sort key that puts what is later behind the rest.
func lastIf(later bool) int {
	if later {
		return 1
	}
	return 0
}
