package resource

import (
	"cmp"

	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/source/chart"
	"pulumi-k8s-ls/internal/syntax"
)

// Outside reads what a program names and does not hold. It never uses the network.
type Outside interface {
	// Chart lists the versions that are at hand, or gives the reason that none is. IsExact is false if the cluster may get another than the first.
	Chart(call *Chart) (versions []*chart.Chart, isExact bool, reason Unread)
	// URLs lists what a download's address is in the project's stacks.
	URLs(download Download) []string
	// Pulled is nil for a manifest that is not in the cache.
	Pulled(url string) *lang.Source
}

// Pulled is a manifest from the cache, at the URL in the program that names it.
type Pulled struct {
	Node     *syntax.Node
	Resource *Resource
	*Program
}

// ManifestURL is the address of a manifest, where the program writes it whole.
type ManifestURL struct {
	Slot
	Caller *Resource
}

// pointers adds what a call points at.
func (f *finder) pointers(s *send) {
	f.Paths = append(f.Paths, s.named.paths...)
	f.StrayPaths = append(f.StrayPaths, s.named.strayPaths...)
	f.Unread = append(f.Unread, s.named.unread...)
	if f.runs.Outside == nil {
		f.helmCall(s, nil)
		return
	}
	earlier := len(f.Values)
	for _, call := range s.named.charts {
		f.chart(call)
	}
	if isAtHand := len(s.named.charts) == 1 && len(f.Values) > earlier; isAtHand {
		f.helmCall(s, &f.Values[earlier])
	} else {
		f.helmCall(s, nil)
	}
	for _, download := range s.named.downloads {
		if node := cmp.Or(download.value.At(), s.node); f.File.Holds(node) {
			f.download(download, node)
		}
	}
}

func (f *finder) download(download Download, node *syntax.Node) {
	if slot := SlotOf(download.value, nil); slot.Known && !slot.Unsure && !download.IsKustomization {
		f.ManifestURLs = append(f.ManifestURLs, ManifestURL{slot, download.send.asCaller()})
	}
	urls := f.runs.Outside.URLs(download)
	if urls == nil {
		f.Unread = append(f.Unread, Unread{Node: node, What: "a manifest", Reason: "its URL is computed"})
	}
	for _, url := range urls {
		if download.IsKustomization {
			f.Unread = append(f.Unread, Unread{Node: node, What: url, Reason: "a remote kustomization is not read"})
			continue
		}
		source := f.runs.Outside.Pulled(url)
		if source == nil {
			f.Unread = append(f.Unread, Unread{Node: node, What: url, Reason: "it has not been pulled", CanPull: true})
			continue
		}
		runs := Alone(source)
		runs.Importers = f.recordings
		runs.download = &load{holds: manifests{}, send: download.send, value: download.value, path: source.Path}
		f.Pulled = append(f.Pulled, Pulled{node, download.send.asCaller(), Find(f.Index, runs)})
	}
}
