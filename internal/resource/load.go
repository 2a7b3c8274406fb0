package resource

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/kustomization"
	"pulumi-k8s-ls/internal/syntax"
)

// This file holds what a call has the SDK read: a file, or a URL.

// contents is what the documents of a loaded file are.
type contents interface {
	find(f *finder, one *load, document eval.View)
}

type (
	manifests struct{}
	patches   struct{}
	// setup is that of a kustomization, with the paths that it names. The outermost is the one that the program names.
	setup struct {
		links       []Path
		isOutermost bool
	}
	chartValues struct{ chart *Chart }
)

// load is a file that a call has the SDK read.
type load struct {
	send *send
	// value is the call's path, which says on what condition it is loaded.
	value eval.View
	path  string
	holds contents
	// stack is set if the path is that of one stack.
	stack string
	// mayChange means that the program may change the file's data first, or that the file's names are not the objects'.
	mayChange bool
	// isParsed means that the program's library reads the YAML, and not the provider.
	isParsed bool
	// isTemplate means that the program rewrites the file's text, which need not be YAML before that.
	isTemplate bool
	// mayBePassedOver means that the program picks among some files by means that are not followed.
	mayBePassedOver bool
	edits           []kustomization.Edit
	// isHandedOver means that the program reads the file for the call, and isReadByProgram that it does so for some other end.
	isHandedOver, isReadByProgram bool
	// computed says what else the program loads, which may be this file again or a patch for it.
	computed computedPaths
	// overwritten lists the keys at a document's top that may be sent with other values.
	overwritten []string
}

// asPatch is for a file, or a block, that a kustomization applies as one.
func (l *load) asPatch(role kustomization.Role) {
	l.holds = patches{}
	if role == kustomization.TargetedPatch {
		l.mayChange, l.overwritten = true, []string{"apiVersion", "kind"}
	}
}

// Download is a call that loads manifests from a URL.
type Download struct {
	Call *syntax.Node
	// Program is the file whose run makes the call.
	Program string
	URL     []Wording
	// IsKustomization means that the URL is that of a repository to build.
	IsKustomization bool
	// Stack is set if only that one loads it.
	Stack string

	send  *send
	value eval.View
}
