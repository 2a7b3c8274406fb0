package eval

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/syntax"
)

// Outline is a text of which only some stretches are known.
type Outline struct {
	stretches []stretch
	// at is the place of the whole.
	at *syntax.Node
}

// stretch is a known text with the place where a user would change it, or else a hole.
type stretch struct {
	text string
	at   *syntax.Node
}

func (s stretch) isHole() bool { return s.text == "" }

// The bounds on an outline: its pieces at all depths, and the holes whose fillings are tried in every combination.
const (
	maxOutlinePieces = 64
	maxHoles         = 5
)

// Outline shows a text that is joined from some pieces which are known and some which are not.
func (v View) Outline() (Outline, bool) {
	if !v.value.partial || !v.showsPiecesTo(nil) {
		return Outline{}, false
	}
	o, isWhole := v.outlineFor(nil)
	hasBoth := len(o.stretches) > 1 && slices.ContainsFunc(o.stretches, stretch.isHole)
	return o, isWhole && hasBoth
}

// Culprit is where a text that is known, and fails a test, would be mended. That is not the argument from which
// its user's function has made it, if that function's own pieces are enough to fail.
func (v View) Culprit(user *syntax.Node, passes func(string) bool, fillers []string) *syntax.Node {
	if !v.showsPiecesTo(user) {
		return v.At()
	}
	o, _ := v.outlineFor(user)
	return cmp.Or(o.Culprit(passes, fillers), v.At())
}

func (v View) outlineFor(user *syntax.Node) (o Outline, isWhole bool) {
	o.at = v.At()
	budget := maxOutlinePieces
	o.add(v, user, v.At(), &budget)
	return o, budget >= 0 && o.at != nil
}

// showsPiecesTo is false for a text that the program tests, since a test that its pieces decide is not followed.
// One that is known shows them only to the function that has joined it, since a helper's text may suit its other users.
func (v View) showsPiecesTo(user *syntax.Node) bool {
	if !v.value.hasPieces() || as[template](v.value).isTidied {
		return false
	}
	if v.value.partial {
		return !v.moment.trace.examined[v.value.literal]
	}
	return v.Derived() && shareFunction(v.Literal(), user)
}

func shareFunction(a, b *syntax.Node) bool {
	return a != nil && b != nil && a.Statement.Path == b.Statement.Path && a.Enclosing(syntax.Function) == b.Enclosing(syntax.Function)
}

// add takes an empty piece for a hole, since it mostly holds the place of another.
func (o *Outline) add(piece View, user, at *syntax.Node, budget *int) {
	*budget--
	text, isKnown := piece.AsPiece()
	switch isSure := *budget >= 0 && !piece.Unsure(); {
	case isSure && piece.showsPiecesTo(user):
		if isKnown {
			at = piece.Literal()
		}
		for _, value := range as[template](piece.value).pieces {
			isLeftOut := value.isKnownText() && value.text == "" && value.trail == nil
			if !isLeftOut {
				o.add(piece.inner(value, always, false), piece.Literal(), chosenAt(value, at), budget)
			}
		}
	case isSure && isKnown && text != "":
		o.stretches = append(o.stretches, stretch{text, at})
	case o.stretches == nil || !o.stretches[len(o.stretches)-1].isHole():
		o.stretches = append(o.stretches, stretch{})
	}
}

// chosenAt is where the user chose a piece, if that is away from the text that it is in.
func chosenAt(piece Value, around *syntax.Node) *syntax.Node {
	if boxed := as[box](piece); boxed != nil {
		piece = inherit(boxed.content, piece)
	}
	if piece.pinned && piece.at != nil {
		return piece.at
	}
	return around
}

// String has an ellipsis for each hole.
func (o Outline) String() string {
	var shown strings.Builder
	for _, s := range o.stretches {
		if s.isHole() {
			shown.WriteString("…")
		}
		shown.WriteString(s.text)
	}
	return shown.String()
}

// Ending is what follows the hole, in a text that has only those two.
func (o Outline) Ending() (string, bool) {
	if len(o.stretches) != 2 || !o.stretches[0].isHole() {
		return "", false
	}
	return o.stretches[1].text, true
}

// Ends are the known stretches at the start and at the end. Either is empty where there is a hole.
func (o Outline) Ends() (start, end string) {
	for i := 0; !o.stretches[i].isHole(); i++ {
		start += o.stretches[i].text
	}
	for i := len(o.stretches) - 1; !o.stretches[i].isHole(); i-- {
		end = o.stretches[i].text + end
	}
	return start, end
}

// Culprit is the place that keeps the text from passing a test, whatever is in its holes. It is nil if the text may pass.
// The fillers must be such that if anything in a hole lets the text pass, one of them does.
func (o Outline) Culprit(passes func(string) bool, fillers []string) *syntax.Node {
	if mayPass(o.stretches, passes, fillers) {
		return nil
	}
	for _, s := range o.stretches {
		if !s.isHole() && !mayPass(o.onlyFrom(s.at), passes, fillers) {
			return s.at
		}
	}
	return o.at
}

// onlyFrom has holes in the place of the stretches that are written elsewhere.
func (o Outline) onlyFrom(at *syntax.Node) []stretch {
	kept := make([]stretch, len(o.stretches))
	for i, s := range o.stretches {
		if s.at == at {
			kept[i] = s
		}
	}
	return slices.CompactFunc(kept, func(a, b stretch) bool { return a.isHole() && b.isHole() })
}

func mayPass(stretches []stretch, passes func(string) bool, fillers []string) bool {
	var fill func(sofar string, rest []stretch, holes int) bool
	fill = func(sofar string, rest []stretch, holes int) bool {
		switch {
		case holes > maxHoles:
			return true
		case len(rest) == 0:
			return passes(sofar)
		case !rest[0].isHole():
			return fill(sofar+rest[0].text, rest[1:], holes)
		}
		return slices.ContainsFunc(fillers, func(filler string) bool { return fill(sofar+filler, rest[1:], holes+1) })
	}
	return fill("", stretches, 0)
}
