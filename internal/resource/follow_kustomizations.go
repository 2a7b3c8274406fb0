package resource

import (
	"cmp"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/source/kustomization"
)

// This file follows a Directory to the files of its kustomization.

func (f *follower) kustomizations(value eval.View) {
	for _, one := range f.inEachStack(value) {
		f.kustomization(one)
	}
}

func (f *follower) kustomization(path stackPath) {
	folder := f.existing(path.View, wantedKustomization, func(folder string) bool { return kustomization.Find(f.files, folder) != "" })
	if folder == "" {
		return
	}
	top := kustomization.Find(f.files, folder)
	f.named.paths[len(f.named.paths)-1].Target = top
	for _, member := range kustomization.Members(f.files, top) {
		one := &load{send: f.send, value: path.View, stack: path.stack, path: member.Path, edits: member.Edits}
		switch member.Role {
		case kustomization.Kustomization:
			one.holds = setup{f.links(member.Links), member.Path == top}
			f.noteRemoteParts(member.Links, path)
		case kustomization.Patch, kustomization.TargetedPatch:
			one.asPatch(member.Role)
		default:
			one.holds = manifests{}
		}
		f.named.loads = append(f.named.loads, one)
	}
}

// noteRemoteParts keeps the URLs in a kustomization, which may install an operator, if it is known which stacks build it.
func (f *follower) noteRemoteParts(links []kustomization.Link, path stackPath) {
	if path.stack == "" && !path.IsAlwaysThere() {
		return
	}
	for _, link := range links {
		if link.Path == "" {
			f.named.remoteParts = append(f.named.remoteParts, Download{
				Call: f.send.node, Program: f.Path(), URL: []Wording{{{Text: link.Written, IsKnown: true}}}, IsKustomization: true, Stack: path.stack,
				send: f.send,
			})
		}
	}
}

// links has a Path without a Target for each URL.
func (f *follower) links(links []kustomization.Link) []Path {
	paths := make([]Path, len(links))
	for i, link := range links {
		target := cmp.Or(kustomization.Find(f.files, link.Path), link.Path)
		paths[i] = Path{Written: link.Written, Wanted: wantedFileOrKustomization, Target: target, entry: link.Entry}
		if link.Path == "" {
			paths[i].Target = ""
		} else if !f.files.IsFile(paths[i].Target) {
			paths[i].IsMissing, paths[i].Slip, paths[i].Instead = !f.isFilledLater(link.Path), f.slipIn(link.Path), f.insteadAt(link.Path)
		}
	}
	return paths
}
