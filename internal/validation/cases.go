package validation

import "pulumi-k8s-ls/internal/syntax"

// checkCases adds the problems between fields that only the runs with some conditional value have.
func (c *checker) checkCases() {
	isObjectedTo := map[*syntax.Node]bool{}
	for i := range c.Problems {
		isObjectedTo[c.Problems[i].Node] = true
	}
	for parts := range c.program.Cases() {
		inCase := *c
		inCase.Result = Result{lenient: c.lenient}
		inCase.checkParts(parts)
		for _, problem := range inCase.Problems {
			spansFields := problem.Sort == Inconsistent || problem.Sort == Dangling
			if spansFields && !problem.Unsure && !isObjectedTo[problem.Node] {
				isObjectedTo[problem.Node] = true
				c.Problems = append(c.Problems, problem.inSomeRuns())
			}
		}
	}
}

// inSomeRuns has no cures, since those would change the other runs too.
func (p *Problem) inSomeRuns() Problem {
	return Problem{
		Sort: p.Sort, Part: p.Part, Node: p.Node, Subject: p.Subject,
		Fault: "in some runs " + p.Fault, Advice: p.Advice, Outcome: p.Outcome,
	}
}
