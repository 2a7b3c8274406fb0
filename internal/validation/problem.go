package validation

import (
	"cmp"
	"fmt"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

// Sort says what is wrong, and so which rule reports it.
type Sort int

// The sorts. The cluster refuses the first four.
const (
	Invalid Sort = iota
	Missing
	Inconsistent
	// Automatic is a name that Pulumi makes, unless it is told to make it otherwise.
	Automatic
	// Dangling is a name that the cluster stores, and that points at nothing.
	Dangling
	// Superseded is a field that has a successor.
	Superseded
)

// Problem is one thing that a constraint objects to.
type Problem struct {
	Sort Sort
	// Part is the value that is wrong, or the object that lacks one. Node is where that is written.
	Part *resource.Part
	Node *syntax.Node
	// Fault says what is wrong, and Advice what to write.
	Fault, Advice string
	// Outcome says what will happen, unless that is simply a refusal. Such a problem is no error.
	Outcome string
	// Unsure means that the value may change before it is sent, and that nothing shows it to be meant as it is.
	Unsure bool
	// IsOfCRD means that it comes from the kind's own schema, and is only as sure as that.
	IsOfCRD bool
	Cures   []Cure
	// NewKey may be written in the place of the part's key, and NewNumber in that of its value. Either may be empty.
	NewKey, NewNumber string
	// Absent lists the fields that would cure an object's lack.
	Absent []string

	Subject *resource.Part
}

// Cure is a string that may be written in the place of a problem's value.
type Cure struct {
	Text string
	// Exact means that it only respells what was written.
	Exact bool
}

// report records a problem at a node. The pointer lasts until the next is reported.
func (c *checker) report(sort Sort, part *resource.Part, node *syntax.Node, advice, format string, args ...any) *Problem {
	c.Problems = append(c.Problems, Problem{
		Sort: sort, Part: part, Node: node, Fault: fmt.Sprintf(format, args...), Advice: advice,
		Unsure: part.NeedsEvidence() || part.IsBlank(), Subject: c.subject,
	})
	return &c.Problems[len(c.Problems)-1]
}

// reject reports a value that is wrong by itself, or under the conditions of the constraint.
func (c *checker) reject(part *resource.Part, advice string) *Problem {
	return c.rejectAt(part, part.Value.At(), advice)
}

func (c *checker) rejectAt(part *resource.Part, node *syntax.Node, advice string) *Problem {
	sort := Invalid
	if c.constraint.If != nil {
		sort = Inconsistent
	}
	return c.report(sort, part, node, advice, "%s cannot be %s%s", part.Label(), shown(part), c.circumstance())
}

// conflict reports a value that is at odds with others.
func (c *checker) conflict(part *resource.Part, advice, format string, args ...any) *Problem {
	return c.report(Inconsistent, part, placeOf(part), advice, format, args...)
}

// lacks reports an object that has none of what it needs.
func (c *checker) lacks(sort Sort, object *resource.Part, advice, format string, args ...any) *Problem {
	node := object.Fields.Object
	if node == nil && object.Resource != nil {
		node = object.Resource.Call()
	}
	return c.report(sort, object, node, advice, format, args...)
}

// withOutcome runs a check whose problems are no plain refusals.
func (c *checker) withOutcome(outcome string, check func()) {
	earlier := len(c.Problems)
	check()
	for i := earlier; i < len(c.Problems); i++ {
		c.Problems[i].Outcome = outcome
	}
}

// placeOf is where a finding on a whole field stands: on a scalar or an argument, or on the key of what may take many lines.
func placeOf(part *resource.Part) *syntax.Node {
	if kind := part.Value.Kind(); (kind == eval.Object || kind == eval.List) && !part.Value.Passed() {
		return cmp.Or(part.KeyNode, part.Value.At())
	}
	return cmp.Or(part.Value.At(), part.KeyNode)
}

func shown(part *resource.Part) string {
	if outline, isOne := part.Value.Outline(); isOne {
		return text.Quote(outline.String())
	}
	if part.Value.Kind() == eval.Text {
		return text.Quote(part.Value.Written())
	}
	return text.Shorten(part.Value.Written())
}

// circumstance words the conditions of the constraint, as the program meets them: " when type is NodePort".
func (c *checker) circumstance() string {
	var clauses []string
	for _, condition := range c.constraint.If {
		at := whole(c.subject).get(condition.Path...)
		state, _ := at.state()
		name := strings.Join(condition.Path, ".")
		switch {
		case condition.Negated && condition.Values[0] != "":
			clauses = append(clauses, name+" is not "+text.Either(condition.Values))
		case state == "" && len(condition.Values) > 1: // the default
			clauses = append(clauses, name+" is "+condition.Values[1])
		case state == "" && len(clauses) > 0:
		case state == "":
			clauses = append(clauses, name+" is not set")
		case state == filled:
			clauses = append(clauses, name+" is set")
		default:
			clauses = append(clauses, name+" is "+text.Shorten(state))
		}
	}
	if clauses == nil {
		return ""
	}
	return " when " + strings.Join(clauses, " and ")
}

// suggest adds the known names that a value nearly is.
func (p *Problem) suggest(near []string) {
	for _, name := range near {
		p.Cures = append(p.Cures, Cure{Text: name})
	}
}
