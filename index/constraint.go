package index

import (
	_ "embed" // the table of constraints
	"slices"
	"strings"
	"sync"
)

// The head of the table describes its format.
//
//go:embed data/constraints.txt
var constraintTable string

// Constraint is one thing that holds of the values of a built-in type, beyond what its schema says.
type Constraint struct {
	// Path leads from the type to the value that is meant, through any lists. It is empty for the object itself.
	Path []string
	// Name says what must hold, and the Arguments depend on it.
	Name      string
	Arguments []string
	// If lists the conditions on the type's other fields, all of which must hold.
	If []Condition
	// From and Until bound the releases in which it holds. Zero means no bound.
	From, Until Release
}

// Condition says that a field has one of some values, or with Negated none of them. An empty value stands for absence.
type Condition struct {
	Path    []string
	Values  []string
	Negated bool
}

// HoldsAt reports whether a release has the constraint.
func (c *Constraint) HoldsAt(release Release) bool {
	return release >= c.From && (c.Until == 0 || release <= c.Until)
}

// CustomType stands for the types of all custom kinds, which have no names of their own.
const CustomType = "custom:Object"

var constraintSections = sync.OnceValue(func() map[string][]Constraint { return readConstraints(constraintTable) })

// ConstraintsOf lists the constraints of the type with a Schema's Name.
func ConstraintsOf(typeName string) []Constraint {
	var constraints []Constraint
	for _, section := range sectionsOf(typeName) {
		constraints = append(constraints, constraintSections()[section]...)
	}
	return constraints
}

// sectionsOf lists the names by which the table knows a type: for all its versions, and for its own.
func sectionsOf(typeName string) []string {
	module, name, _ := strings.Cut(typeName, ":")
	group, version, _ := strings.Cut(module, "/")
	label, _, _ := strings.Cut(group, ".")
	return []string{label + ":" + name, label + "/" + version + ":" + name}
}

func readConstraints(table string) map[string][]Constraint {
	sections := map[string][]Constraint{}
	var types []string
	for line := range strings.Lines(strings.ReplaceAll(table, "\\\n", " ")) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case line[0] == '[':
			types = strings.Fields(strings.Trim(line, "[]"))
		default:
			constraints := readConstraintLine(strings.Fields(line))
			for _, name := range types {
				sections[name] = append(sections[name], constraints...)
			}
		}
	}
	return sections
}

// readConstraintLine gives one constraint for each path of a line.
func readConstraintLine(words []string) []Constraint {
	like := Constraint{Name: words[1]}
	clause := ""
	for _, word := range words[2:] {
		switch {
		case slices.Contains([]string{"if", "from", "until"}, word):
			clause = word
		case clause == "if":
			path, values, _ := strings.Cut(word, "=")
			path, negated := strings.CutSuffix(path, "!")
			like.If = append(like.If, Condition{Path: strings.Split(path, "."), Values: strings.Split(values, "|"), Negated: negated})
		case clause == "from":
			like.From = optionalRelease(word)
		case clause == "until":
			like.Until = optionalRelease(word)
		default:
			like.Arguments = append(like.Arguments, word)
		}
	}
	var constraints []Constraint
	for path := range strings.SplitSeq(words[0], ",") {
		like.Path = strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
		constraints = append(constraints, like)
	}
	return constraints
}
