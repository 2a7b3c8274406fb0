package resource

import (
	"slices"

	"pulumi-k8s-ls/internal/syntax"
)

// Unread is something that a program names and that was not read, or code of its own that was not followed to the end.
type Unread struct {
	Node         *syntax.Node
	What, Reason string
	// CanPull means that `pull` would fetch it.
	CanPull bool
}

// CutShort is the What of code whose budget ran out.
const CutShort = "some code"

// noteCutShort goes by the runs of the file's importers if they send anything, since those show how its code is called.
func (f *finder) noteCutShort() {
	sendsNothing := func(r *Recording) bool { return len(r.sends) == 0 }
	telling := slices.DeleteFunc(slices.Clone(f.recordings[1:]), sendsNothing)
	if own := f.recordings[0]; len(telling) == 0 && !sendsNothing(own) {
		telling = append(telling, own)
	}
	for _, recording := range telling {
		for _, code := range recording.CutShort {
			f.Unread = append(f.Unread, Unread{Node: code, What: CutShort, Reason: "following it takes more steps than the limit allows"})
		}
	}
}

// NotRead lists what the file names and was not read, each once, in the order of the file.
func (p *Program) NotRead() []Unread {
	var unread []Unread
	for _, one := range p.Unread {
		if p.File.Holds(one.Node) && !slices.Contains(unread, one) {
			unread = append(unread, one)
		}
	}
	slices.SortStableFunc(unread, func(a, b Unread) int { return p.File.Span(a.Node).Start - p.File.Span(b.Node).Start })
	return unread
}
