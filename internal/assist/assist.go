// Package assist writes what an editor shows on request: completions, hover pages and definitions.
package assist

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/lang"
)

// Assistant answers for one project.
type Assistant struct {
	Index  *index.Index
	Target index.Target
	Format Format
	// Language decides which SDK's class is shown. Without one, and in YAML, both are.
	Language *lang.Language
}
