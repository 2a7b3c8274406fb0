package analysis

import (
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/lang"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/workspace"
)

// Parse gives the runs of a document if it had a text. They are nil if it would name no kind. It fails only at a limit.
type Parse func(source string) (*resource.Runs, error)

// Document is a file in a snapshot of the workspace.
type Document struct {
	Files *workspace.Snapshot
	// Root is the folder in which the files that import it are looked for.
	Root, Path string
	Language   *lang.Language
}

// Parse tries a text in the document's place.
func (d Document) Parse(source string) (*resource.Runs, error) {
	reading := d.Files.WithText(d.Path, source, d.Language).Read(d.Root, d.Path)
	return reading.Runs, reading.Err
}

// Around is a Parse for what bears on one offset, which is enough for completion and hover, and not for findings.
func (d Document) Around(offset int) Parse {
	return d.glance(func(file *syntax.File) eval.Extent { return eval.Around(file, offset) })
}

// WholeAt is Around with the rest of the file, whose objects a name at the offset may point at.
func (d Document) WholeAt(offset int) Parse {
	return d.glance(func(file *syntax.File) eval.Extent { return eval.WholeAt(file, offset) })
}

func (d Document) glance(extentOf func(*syntax.File) eval.Extent) Parse {
	return func(source string) (*resource.Runs, error) {
		reading := d.Files.WithText(d.Path, source, d.Language).Glance(d.Root, d.Path, extentOf)
		return reading.Runs, reading.Err
	}
}
