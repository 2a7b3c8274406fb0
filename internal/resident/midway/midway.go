// Package midway releases the binary's pages once while the linked modules initialize, which is when most of them would
// be resident at one time. Importing it is enough.
package midway

import (
	"pulumi-k8s-ls/internal/resident"
	_ "pulumi-k8s-ls/internal/source/chart" // its turn comes before that of Kubernetes' clients and Pulumi, which touch the other half
)

func init() { resident.ReleaseBinary() }
