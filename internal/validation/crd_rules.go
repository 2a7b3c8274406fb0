package validation

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	fieldpath "k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file applies what a CRD asks of several values together, with its defaults filled in.

func (c *checker) checkObject(root *resource.Part) {
	o := objectOf(root, func(string) bool { return false })
	if o == nil {
		return
	}
	kind := compile(root.Schema)
	errs := kind.validate(o)
	for _, one := range o.combined {
		c.checkCombined(one)
	}
	for _, isLeftOut := range omissions(o.optional) {
		if len(errs) > 0 {
			errs = alsoIn(kind.validate(objectOf(root, isLeftOut)), errs)
		}
	}
	for _, err := range errs {
		c.reportRefusal(o.partAt(err.Field, root), err)
	}
}

// validate lists the duplicates in an object's lists, and the rules that it breaks.
func (k compiled) validate(o *object) fieldpath.ErrorList {
	defaulting.Default(o.data, k.schema)
	errs := listtype.ValidateListSetsAndMaps(nil, k.schema, o.data)
	if k.rules != nil {
		broken, _ := k.rules.Validate(context.Background(), nil, k.schema, o.data, nil, celconfig.RuntimeCELCostBudget)
		errs = append(errs, broken...)
	}
	errs = slices.DeleteFunc(errs, func(err *fieldpath.Error) bool { return !o.isVerdict(err) })
	slices.SortStableFunc(errs, func(a, b *fieldpath.Error) int { return strings.Compare(a.Field, b.Field) })
	return errs
}

// whileEvaluating stands between the cause and the rule, in the error of a rule that cannot be worked out.
const whileEvaluating = " evaluating rule: "

// isVerdict tells a refusal from what comes of a value that is not known. A cluster also refuses where a rule cannot be worked out,
// as when it reads a field that is left out.
func (o *object) isVerdict(err *fieldpath.Error) bool {
	if err.Type == fieldpath.ErrorTypeDuplicate || err.Type == fieldpath.ErrorTypeForbidden {
		return true
	}
	return o.flawless[err.Field] && strings.Contains(err.Detail, whileEvaluating)
}

// maxOptional bounds the fields that are left out and put in one by one.
const maxOptional = 12

// omissions lists other runs that a program may have. A rule can ask whether a field is there without reading it.
func omissions(optional []string) []func(path string) bool {
	if len(optional) == 0 {
		return nil
	}
	all := []func(string) bool{func(string) bool { return true }}
	for _, one := range optional[:min(len(optional), maxOptional)] {
		all = append(all, func(path string) bool { return path == one }, func(path string) bool { return path != one })
	}
	return all
}

func alsoIn(others, errs fieldpath.ErrorList) fieldpath.ErrorList {
	return slices.DeleteFunc(errs, func(err *fieldpath.Error) bool {
		return !slices.ContainsFunc(others, func(other *fieldpath.Error) bool { return other.Field == err.Field && other.Detail == err.Detail })
	})
}

func (c *checker) reportRefusal(part *resource.Part, err *fieldpath.Error) {
	if err.Type != fieldpath.ErrorTypeDuplicate {
		c.reportOfCRD(part, ruleAdvice(err.Detail), "%s breaks a rule of its CRD", part.Label())
		return
	}
	advice := "remove it"
	if list := part.Parent; list != nil && list.Schema.Limits != nil && list.Schema.Limits.ListKeys != nil {
		advice = "give it another " + text.Either(list.Schema.Limits.ListKeys)
	}
	c.reportOfCRD(part, advice, "%s has this item twice", part.Label())
}

func ruleAdvice(detail string) string {
	if cause, rule, hasCause := strings.Cut(detail, whileEvaluating); hasCause {
		detail = rule + " (" + cause + ")"
	}
	return "the rule says: " + text.Sentence(detail)
}

func (c *checker) reportOfCRD(part *resource.Part, advice, format string, args ...any) {
	if part.Parent == nil {
		c.lacks(Inconsistent, part, advice, format, args...).IsOfCRD = true
	} else {
		c.conflict(part, advice, format, args...).IsOfCRD = true
	}
}
