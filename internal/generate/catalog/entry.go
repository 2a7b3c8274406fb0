package main

import "pulumi-k8s-ls/index"

// entry is a row of kinds.tsv, with the history of its fields. One from a collection has no source.
type entry struct {
	// Definition is that of the last release to serve the pair.
	index.Definition
	source      string
	lives       []*index.Life
	replacement index.Pair
	history     *index.History
}

// take notes what the pair is from a release on.
func (e *entry) take(definition index.Definition, from index.OperatorRelease) {
	e.Definition = definition
	if definition.Schema == nil {
		return
	}
	if e.history == nil {
		from = index.OperatorRelease{}
	}
	e.history = record(e.history, definition.Schema, from)
	e.Schema = nil
}

// status is what the newest release does with the pair.
func (e *entry) status() index.Status {
	deprecated, unserved := e.Deprecated, e.Unserved
	if e.lives != nil {
		life := e.lives[len(e.lives)-1]
		deprecated, unserved = !life.DeprecatedIn.IsZero(), !life.RemovedIn().IsZero()
	}
	switch {
	case unserved:
		return index.Removed
	case deprecated:
		return index.Deprecated
	}
	return index.Served
}
