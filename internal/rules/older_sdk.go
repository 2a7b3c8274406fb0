package rules

import (
	"fmt"

	"github.com/Masterminds/semver/v3"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/resource"
)

// firstSDKs holds, by the Kubernetes release that introduced some kinds, the SDK from which on those that a fix moves to have a class.
// The figures are from the files at the tags of pulumi/pulumi-kubernetes.
var firstSDKs = map[index.Release]string{
	14: "0.22", 16: "1.1", 17: "1.4", 18: "1.6", 19: "2.5", 20: "2.7.4", 21: "2.9", 23: "3.12", 24: "3.19", 25: "3.21", 26: "3.23", 27: "3.25",
	28: "4.1", 29: "4.6", 30: "4.11", 31: "4.17", 32: "4.19", 33: "4.23", 34: "4.26", 35: "4.26", 36: "4.30",
}

// doubtAboutClass is for an SDK that is not installed, and so cannot be asked. It is empty if every one that the project allows has a step's class.
func (p *pass) doubtAboutClass(step migrate.Step) string {
	needed, isListed := firstSDKs[step.To.Introduced]
	if !isListed || p.OldestSDK == nil || resource.ClassOf(step.Site) == nil {
		return ""
	}
	oldest, err := semver.NewVersion(p.OldestSDK())
	if err != nil || !oldest.LessThan(semver.MustParse(needed)) {
		return ""
	}
	return fmt.Sprintf("the project allows version %s of the SDK, which may lack the class; %s has it", oldest.Original(), needed)
}
