package validation

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds the checks on which fields an object has.

func below(object *resource.Part, path string) value {
	if !strings.Contains(path, ".") {
		return field(object, path)
	}
	return whole(object).get(strings.Split(path, ".")...)
}

func isStated(v value) bool { return v.only != nil }

// isBare reports whether a resource has nothing but its names, as one has while it is being written or stands for another.
func isBare(object *resource.Part) bool {
	return object.Parent == nil && !slices.ContainsFunc(object.Inner(), func(part resource.Part) bool {
		return part.Key != "apiVersion" && part.Key != "kind" && part.Key != "metadata"
	})
}

func requires(isLacking func(value) bool) check {
	return func(c *checker, at value, paths []string) {
		for object := range at.objects {
			var absent []string
			for _, path := range paths {
				switch given := below(object, path); {
				case !isLacking(given) || isBare(object) || c.isLeftToLanguage(object, path):
				case given.only != nil && given.only.Value.Kind() != eval.Bool:
					c.report(Missing, given.only, given.only.Value.At(), "give it a value", "%s cannot be empty%s", given.only.Label(), c.circumstance())
				default:
					absent = append(absent, path)
				}
			}
			c.reportAbsent(object, absent, c.circumstance)
		}
	}
}

func (c *checker) isLeftToLanguage(object *resource.Part, key string) bool {
	return object.Schema != nil && field(object, key).isAbsent() && c.program.ChecksPresence(object, key)
}

func (c *checker) reportAbsent(object *resource.Part, absent []string, circumstance func() string) {
	if absent == nil {
		return
	}
	var problem *Problem
	if when := circumstance(); when != "" {
		problem = c.lacks(Missing, object, "add it", "%s needs %s%s", object.Label(), strings.Join(absent, " and "), when)
	} else {
		problem = c.lacks(Missing, object, "add "+strings.Join(absent, ", "), "%s lacks %s", object.Label(), text.Plural(len(absent), "a required field", "required fields"))
	}
	problem.Absent = absent
}

var unconditional = &index.Constraint{}

// checkSchema applies what follows from a type's schema: a field that must be there must not be empty either.
func (c *checker) checkSchema(object *resource.Part) {
	if !object.Kind.BuiltIn() || !isSeen(object) {
		return
	}
	c.constraint = unconditional
	for _, name := range object.Schema.Required {
		at := field(object, name)
		if at.only == nil {
			continue
		}
		canBeEmpty := at.only.Value.Kind() == eval.Text || at.only.Value.Kind() == eval.List
		if canBeEmpty && at.isEmpty() && object.Schema.Needs(name) {
			c.report(Invalid, at.only, at.only.Value.At(), "give it a value", "%s cannot be empty", at.only.Label())
		}
	}
}

func forbids(isThere func(value) bool) check {
	return func(c *checker, at value, paths []string) {
		for object := range at.objects {
			for _, path := range paths {
				if given := below(object, path); isThere(given) {
					c.reportForbidden(given.only, cmp.Or(c.circumstance(), c.setting()))
				}
			}
		}
	}
}

// setting names what an unconditional constraint hangs on: the kind, or the type that has the field.
func (c *checker) setting() string {
	isSpec := c.subject.Key == "spec" && c.subject.IsTopField()
	isOfKind := c.subject.Kind.Kind != "" && (c.subject.Parent == nil || isSpec)
	switch {
	case isOfKind:
		return " in a " + c.subject.Kind.Kind
	case len(c.constraint.Path) == 0:
		return " in a " + c.subject.Schema.ShortName()
	}
	return " here"
}

func (c *checker) reportForbidden(part *resource.Part, circumstance string) {
	advice := "remove it"
	if len(c.constraint.If) > 0 {
		advice += ", or change " + strings.Join(c.constraint.If[0].Path, ".")
	}
	c.conflict(part, advice, "%s is not allowed%s", part.Label(), circumstance)
}

func absent(c *checker, at value, _ []string) {
	if isStated(at) {
		c.reportForbidden(at.only, c.circumstance())
	}
}

// notEmpty is for the optional fields in which the cluster does not take an empty value for none.
func notEmpty(c *checker, at value, _ []string) {
	if at.only == nil || !at.isEmpty() {
		return
	}
	if kind := at.only.Value.Kind(); kind == eval.Text || kind == eval.List {
		c.report(Invalid, at.only, at.only.Value.At(), "give it a value, or leave it out", "%s cannot be empty", at.only.Label())
	}
}

func anyOf(c *checker, at value, paths []string) {
	for object := range at.objects {
		mayHaveOne := slices.ContainsFunc(paths, func(path string) bool {
			given := below(object, path)
			return !given.isEmpty() || isZeroAmount(given)
		})
		if !mayHaveOne && !isBare(object) {
			choices := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return c.isUnavailable(object, path) })
			c.lacks(Inconsistent, object, "add "+text.Either(choices), "%s needs one of several fields and has none", object.Label())
		}
	}
}

// statesOne is anyOf for fields in which an empty value counts.
func statesOne(c *checker, at value, keys []string) {
	for object := range at.objects {
		if !slices.ContainsFunc(keys, func(key string) bool { return !field(object, key).isAbsent() }) {
			anyOf(c, whole(object), keys)
		}
	}
}

// isZeroAmount tells a zero that counts as a value, and has its own finding if it is too little.
func isZeroAmount(v value) bool {
	return v.only != nil && v.only.Value.Kind() == eval.Number && v.only.Key != "number"
}

func (c *checker) isUnavailable(object *resource.Part, key string) bool {
	return object.Schema != nil && !index.LifeOf(object.Schema.Name, key).Covers(c.release)
}

func atMostOne(isThere func(value) bool) check {
	return func(c *checker, at value, keys []string) {
		for object := range at.objects {
			var first *resource.Part
			inner := object.Inner()
			for i := range inner {
				key := inner[i].Key
				if !slices.Contains(keys, key) || !isThere(field(object, key)) {
					continue
				}
				if c.isUnavailable(object, key) || c.lenient[&inner[i]] == Ignored {
					continue
				}
				if first == nil {
					first = &inner[i]
				} else {
					c.conflict(&inner[i], "keep one of them", "%s has both %s and %s", object.Label(), first.Key, key)
				}
			}
		}
	}
}

func oneOf(c *checker, at value, keys []string) {
	anyOf(c, at, keys)
	atMostOne(value.isSet)(c, at, keys)
}

// notAbove compares the numbers in two fields.
func notAbove(c *checker, at value, keys []string) {
	for object := range at.objects {
		low, high := field(object, keys[0]), field(object, keys[1])
		a, isLowKnown := low.number()
		b, isHighKnown := high.number()
		if isLowKnown && isHighKnown && a > b {
			c.conflict(low.only, "lower it, or raise "+keys[1], "%s is %s, which is above the %s of %s",
				low.only.Label(), shown(low.only), keys[1], shown(high.only))
		}
	}
}

func succeededBy(c *checker, at value, successor []string) {
	for part := range at.parts {
		if len(field(part.Parent, successor[0]).arms) == 0 && part.KeyNode != nil {
			problem := c.report(Superseded, part, part.KeyNode, "use "+successor[0], "%s is deprecated", part.Label())
			problem.Unsure = problem.Unsure || !isComplete(part.Parent)
			problem.NewKey = successor[0]
		}
	}
}
