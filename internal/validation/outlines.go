package validation

import (
	"cmp"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// This file judges the strings that are known in part, by what no value of the rest can mend.

var (
	// nameFillers can start, end or join any name, and follow the star of a host.
	nameFillers = []string{"a", "", ".a"}
	// quantityFillers lead from any point of a quantity to any later one.
	quantityFillers = []string{"1", "", "1M", "1e", "i"}
)

// Fault is a string that fails a test.
type Fault struct {
	// Written has an ellipsis for each piece that is not known.
	Written string
	// Node is where it would be mended.
	Node *syntax.Node
}

// faultInOutline leaves a string alone that a template engine may yet fill in.
func faultInOutline(value eval.View, accepts func(string) bool, fillers []string) (Fault, bool) {
	outline, isOne := value.Outline()
	if !isOne {
		return Fault{}, false
	}
	culprit := outline.Culprit(accepts, fillers)
	if culprit == nil || text.HasPlaceholder(outline.String()) {
		return Fault{}, false
	}
	return Fault{outline.String(), culprit}, true
}

// faultInName judges a name that is known, in whole or in part. The user is the entry or the call that is given it.
func faultInName(value eval.View, user *syntax.Node, accepts func(string) bool) (Fault, bool) {
	if written, isKnown := value.Text(); isKnown {
		if written == "" || accepts(written) {
			return Fault{}, false
		}
		return Fault{written, value.Culprit(user, accepts, nameFillers)}, true
	}
	return faultInOutline(value, accepts, nameFillers)
}

// CulpritOfAmount is where a string that is no quantity would be mended.
func CulpritOfAmount(slot resource.Slot) *syntax.Node {
	return cmp.Or(slot.Value.Culprit(slot.Entry, IsQuantity, quantityFillers), slot.Node)
}

// FaultInAmount judges a quantity that is known in part.
func FaultInAmount(value eval.View) (Fault, bool) {
	return faultInOutline(value, IsQuantity, quantityFillers)
}

// AnyNumber stands for the number of an amount, where only its unit is known.
const AnyNumber = "1"

// SampleOf is an amount as it is known, or else its unit after AnyNumber. It is empty if not even that is known.
func SampleOf(value eval.View) string {
	if written, isKnown := value.Text(); isKnown {
		return written
	}
	outline, isOne := value.Outline()
	if unit, hasUnit := outline.Ending(); isOne && hasUnit && strings.TrimLeft(unit, "0123456789.") == unit {
		return AnyNumber + unit
	}
	return ""
}
