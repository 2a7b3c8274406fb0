package index

import "pulumi-k8s-ls/internal/lazy"

// CRDFile is a file in a maker's repository on GitHub.
type CRDFile struct {
	// Path is owner/repository/tag/file, and Blob git's hash of the content.
	Path string `json:"path"`
	Blob string `json:"blob"`
}

// CRDFiles says where an operator's CRDs are, from one release on.
type CRDFiles struct {
	From  OperatorRelease `json:"from"`
	Files []CRDFile       `json:"files"`
}

// crdFiles holds those of each operator that was asked for.
var crdFiles lazy.Map[string, []CRDFiles]

// CRDFiles lists the files with the release's CRDs. It is nil if the catalogue has not read that release.
func (i *Installed) CRDFiles() (files []CRDFile) {
	if !i.isCovered() {
		return nil
	}
	eras := crdFiles.Get(i.Operator, func() (eras []CRDFiles) {
		readArchived(catalogReleases, i.Operator, &eras)
		return eras
	})
	for _, era := range eras {
		if !i.Release.Before(era.From) {
			files = era.Files
		}
	}
	return files
}
