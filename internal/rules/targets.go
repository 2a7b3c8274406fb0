package rules

import (
	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/resource"
)

// TargetFindings is the findings of a program at one target.
type TargetFindings struct {
	Target   index.Target
	Findings []Finding
}

// RunAtEach is Run for each of the configuration's targets. An ignore comment is in use if one of them needs it.
func RunAtEach(programs []*resource.Program, config Config) ([]TargetFindings, map[*resource.Resource]bool) {
	var verdicts []TargetFindings
	ignores, noted := readIgnores(programs[0]), map[*resource.Resource]bool{}
	for i, target := range config.Targets {
		config.Target = target
		verdicts = append(verdicts, TargetFindings{target, runAt(programs, config, ignores, noted, i == len(config.Targets)-1)})
	}
	return verdicts, noted
}

// Breakages counts, for each target, the findings that say that it lacks or refuses something which is not simply wrong everywhere.
func Breakages(verdicts []TargetFindings) []int {
	everywhere := map[spot]int{}
	for _, verdict := range verdicts {
		for _, finding := range verdict.Findings {
			everywhere[finding.spot()]++
		}
	}
	counts := make([]int, len(verdicts))
	for i, verdict := range verdicts {
		for _, finding := range verdict.Findings {
			isRefusedBySome := Named(finding.Rule).Severity == Error && everywhere[finding.spot()] < len(verdicts)
			if finding.isUnserved() || isRefusedBySome {
				counts[i]++
			}
		}
	}
	return counts
}

func (f *Finding) isUnserved() bool {
	return f.Rule == removedAPI.Name || f.Rule == unavailableAPI.Name
}
