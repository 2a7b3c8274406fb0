// Package snapshot is the format of the file that records what one cluster serves.
//
// The file is meant to be committed. It names no cluster and no time, so an unchanged cluster gives the same bytes.
// The package contacts nothing: internal/source/cluster does that.
package snapshot

import "pulumi-k8s-ls/index"

// FileName is the snapshot's name in a project's root.
const FileName = ".pulumi-k8s-ls.snapshot.json"

// format is the version that Encode writes. Decode must go on reading every earlier one.
// Format 2 adds the limits of a schema to format 1.
const format = 2

// File is the content of a snapshot.
type File struct {
	Release index.Release
	// Kinds holds every served kind, and the versions that a CRD declares without serving them.
	Kinds []index.Definition
	// Unseen lists the apiVersions that could not be asked for their kinds.
	Unseen []string
	// Missing says, in sentences, what could not be saved.
	Missing []string
}

// Cluster makes the snapshot's layer of the index.
func (f *File) Cluster() *index.Cluster { return index.NewCluster(f.Release, f.Kinds, f.Unseen) }
