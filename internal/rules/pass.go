package rules

import (
	"cmp"
	"slices"
	"sync"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/migrate"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// pass is one run of the rules over one program.
type pass struct {
	*resource.Program
	Config
	// all holds the program at each set of releases. IsLast means that no pass follows.
	all      []*resource.Program
	isLast   bool
	rule     *Rule
	names    []string
	findings []Finding
	// taken holds the places that have a finding, and moving those whose finding offers a migration.
	taken      map[text.Span]bool
	moving     map[syntax.Place]bool
	ignores    *ignores
	planner    *migrate.Planner
	verdicts   map[index.Pair]verdict
	checked    []*resource.Part
	keys       func() keyIndex
	validated  *validation.Result
	pulled     []*pulledFindings
	violations []violation
	objections map[objection][]place
	usages     func() map[*syntax.Node]int
	mapEntries func() map[*syntax.Node][]string
	// noted holds the resources of which a rule had something to say, or may have when the rest of the program changes.
	noted map[*resource.Resource]bool
}

// Run lists the findings of a program in the order of the file, and the resources whose bodies must be judged anew each time.
// The program comes once for each set of operators' releases. A place gets the gravest of their findings.
func Run(programs []*resource.Program, config Config) ([]Finding, map[*resource.Resource]bool) {
	noted := map[*resource.Resource]bool{}
	return runAt(programs, config, readIgnores(programs[0]), noted, true), noted
}

func runAt(programs []*resource.Program, config Config, ignores *ignores, noted map[*resource.Resource]bool, isLast bool) []Finding {
	var findings []Finding
	position := map[spot]int{}
	for i, program := range programs {
		p := &pass{
			Program:    program,
			Config:     config,
			all:        programs,
			isLast:     isLast && i == len(programs)-1,
			names:      Names(),
			taken:      map[text.Span]bool{},
			moving:     map[syntax.Place]bool{},
			ignores:    ignores,
			planner:    migrate.NewPlanner(program),
			verdicts:   map[index.Pair]verdict{},
			noted:      noted,
			objections: map[objection][]place{},
		}
		for _, finding := range p.run() {
			if at, isTaken := position[finding.spot()]; !isTaken {
				position[finding.spot()] = len(findings)
				findings = append(findings, finding)
			} else if finding.Severity > findings[at].Severity {
				findings[at] = finding
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return findings
}

func (p *pass) run() []Finding {
	p.checked = p.checkedParts()
	p.validated = validation.Run(p.Program, p.Target.Release, p.isServed)
	p.pulled = p.judgePulled()
	p.violations = p.judgeValues()
	p.usages = sync.OnceValue(p.countUsages)
	p.mapEntries = sync.OnceValue(p.indexMapEntries)
	p.keys = sync.OnceValue(p.indexKeys)
	for i := range p.validated.Problems {
		p.noted[p.validated.Problems[i].Part.Resource] = true
	}
	for _, p.rule = range All() {
		p.rule.check(p)
		p.reportPulled()
	}
	return p.findings
}
