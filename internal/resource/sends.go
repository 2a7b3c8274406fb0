package resource

import (
	"cmp"
	"slices"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/syntax"
)

// This file picks out, from all that some runs send, what one file has a part in.

// way is a chain of calls, as its outermost call and the way from there on.
type way struct {
	call  *syntax.Node
	inner *way
}

// ways holds one of each, so that two are the same if their pointers are.
type ways map[way]*way

// to lists the ways to a send from each call that leads to it, the whole way last.
func (w ways) to(s *send) []*way {
	var all []*way
	var inner *way
	for at := s.calls(); at != nil; at = at.Caller {
		next := way{at.Call, inner}
		if w[next] == nil {
			w[next] = &next
		}
		inner = w[next]
		all = append(all, inner)
	}
	return all
}

// calls starts with the send's own.
func (s *send) calls() *eval.Stack { return &eval.Stack{Call: s.node, Caller: s.stack} }

// sendsOfFile lists the sends in which the file has a part. A file that imports it sees more of how its code is called,
// so where one surely comes the same way, the file's own run is left out.
func (f *finder) sendsOfFile() []*send {
	known := ways{}
	owners := map[*way]*Recording{}
	passed := map[*way]bool{}
	var theirs []*send
	for _, recording := range f.recordings[1:] {
		for _, s := range recording.sends {
			if !s.hasPartIn(f.File.Path) {
				continue
			}
			steps := known.to(s)
			// The file's own run does not know the paths and versions that a loader is given, and would list them as not read.
			isEnough := s.named != nil || !s.keywords.MayNeverBeReached() && !s.keywords.IsLost()
			for _, step := range steps {
				passed[step] = passed[step] || isEnough
			}
			whole := steps[len(steps)-1]
			owners[whole] = cmp.Or(owners[whole], recording)
			if owners[whole] == recording {
				theirs = append(theirs, s)
			}
		}
	}
	isPassed := func(s *send) bool {
		steps := known.to(s)
		return passed[steps[len(steps)-1]]
	}
	var own []*send
	for _, s := range f.recordings[0].sends {
		if s.hasPartIn(f.File.Path) && (theirs == nil || !isPassed(s)) {
			own = append(own, s)
		}
	}
	return append(theirs, own...)
}

// placeIn is a test for View.MayHold.
func placeIn(path string) func(key string, at *syntax.Node) bool {
	return func(_ string, at *syntax.Node) bool { return isIn(path, at) }
}

func isIn(path string, node *syntax.Node) bool { return node != nil && node.Statement.Path == path }

func (s *send) hasPartIn(path string) bool {
	for at := s.calls(); at != nil; at = at.Caller {
		if isIn(path, at.Call) {
			return true
		}
	}
	return isIn(path, s.callee) || isIn(path, s.name.Premature()) || s.name.MayHold(placeIn(path)) || s.mayHold(placeIn(path))
}

// HasPartIn reports whether anything that the run hands to Pulumi may be written in a file.
func (r *Recording) HasPartIn(path string) bool {
	isSent := func(s *send) bool { return s.hasPartIn(path) }
	isLookedUp := func(one lookup) bool { return one.value.MayHold(placeIn(path)) }
	isAccessed := func(access eval.Access) bool { return isIn(path, access.Node) || access.Value.MayHold(placeIn(path)) }
	return slices.ContainsFunc(r.sends, isSent) || slices.ContainsFunc(r.lookups, isLookedUp) ||
		slices.ContainsFunc(r.Tests, isAccessed) || slices.ContainsFunc(r.Stores, isAccessed)
}
