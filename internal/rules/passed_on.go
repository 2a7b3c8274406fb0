package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// This file judges what a chart or an operator passes on to Kubernetes. Either may have keys, units and choices of its own beside
// the cluster's, so of those only near misses count.

// passedOnParts yields each with the value that it is in.
func (p *pass) passedOnParts(yield func(*resource.PassedOn, *resource.Part) bool) {
	for i := range p.PassedOn {
		for _, part := range p.PassedOn[i].Parts {
			isJudged := part.SchemaApplies && p.isServed(part.Kind) && !part.IsReplaced()
			if isJudged && !yield(&p.PassedOn[i], part) {
				return
			}
		}
	}
}

func (p *pass) checkPassedOnValues() {
	for passed, part := range p.passedOnParts {
		if isLimitedByCRD(part) {
			continue
		}
		for _, value := range append(part.InStacks(), part) {
			if part.Schema.Type == index.Quantity {
				p.checkPassedOnAmount(value)
			}
			if len(part.Schema.Enum) > 0 && !passed.MayBeRespelt {
				p.checkPassedOnChoice(value)
			}
		}
		if passed.IsWrittenOut {
			p.checkPassedOnType(part)
		}
	}
	p.reportAmong(p.validated.PassedOn, validation.Invalid)
}

// isLimitedByCRD reports whether a CRD says for itself what a string may be.
func isLimitedByCRD(part *resource.Part) bool {
	own := part.Passing.Own
	return isForOperator(part) && own != nil && (own.Limits != nil || len(own.Enum) > 0)
}

func (p *pass) checkPassedOnAmount(part *resource.Part) {
	hasWrongUnit := func(written string) bool {
		return validation.QuantityCures(part.Key, written) != nil && !validation.IsQuantity(written)
	}
	written := validation.SampleOf(part.Value)
	if !hasWrongUnit(written) || hasOwnSpelling(part, hasWrongUnit) {
		return
	}
	shown := written
	if outline, isKnownInPart := part.Value.Outline(); isKnownInPart {
		shown = outline.String()
	}
	finding := p.reportDoubtful(partPlace(part, validation.CulpritOfAmount(part.Slot())), "%s is not a quantity, so the cluster will refuse it %s; %s",
		text.Quote(shown), validation.IfPassedOn(part), validation.QuantityAdvice(part.Key))
	cures := validation.QuantityCures(part.Key, written)
	if _, isKnown := part.Value.Text(); isKnown {
		p.offerAll(finding, part, cures, false)
	} else {
		p.offerUnits(finding, part.Slot(), cures, p.changing(part.Parent, part.Key))
	}
}

func (p *pass) checkPassedOnChoice(part *resource.Part) {
	written, _ := part.Value.Text()
	near := meantChoices(written, part.Schema.Enum)
	if near == nil || hasOwnSpelling(part, func(own string) bool { return meantChoices(own, part.Schema.Enum) != nil }) {
		return
	}
	finding := p.reportDoubtful(partPlace(part, part.Value.At()), "%s cannot be %s, so the cluster will refuse it %s; use %s",
		part.Label(), text.Quote(written), validation.IfPassedOn(part), text.Either(near))
	for _, value := range near {
		p.offerValue(finding, part.Slot(), value, p.changing(part.Parent, part.Key))
	}
}

// meantChoices lists the values of an enum that a text is a near miss of.
func meantChoices(written string, values []string) []string {
	isOfOtherAPI := strings.Contains(written, "_") // as a cloud's READ_ONLY_MANY is
	if written == "" || isOfOtherAPI || validation.MayStandForOthers(written) || slices.Contains(values, written) {
		return nil
	}
	return spelling.Closest(text.Shorten(written), values, spelling.Careful)
}

// hasOwnSpelling reports whether a chart or a CRD has the same sort of slip in its own default or enum for a value, and so reads it otherwise.
func hasOwnSpelling(part *resource.Part, isSlip func(string) bool) bool {
	own := part.Passing.Own
	if part.IsElement {
		own = part.Parent.Passing.Own
	}
	if own == nil {
		return false
	}
	isPunctuation := func(r rune) bool { return strings.ContainsRune(`"[], `, r) }
	return slices.ContainsFunc(slices.Concat(strings.FieldsFunc(own.Default, isPunctuation), own.Element().Enum), isSlip)
}

// checkPassedOnType is for a value that a template writes out as it is. Any other may be put in quotes on its way.
func (p *pass) checkPassedOnType(part *resource.Part) {
	written, wanted := typeOf(part.Value), part.Schema.Type
	areScalars := written != index.Any && wanted != index.Any && !isCollection(written) && !isCollection(wanted)
	holdsPlace := part.Value.Written() == "" || text.HasPlaceholder(part.Value.Written())
	if areScalars && !holdsPlace && !accepts(wanted, written) {
		p.reportType(part, written)
	}
}

func isForOperator(part *resource.Part) bool { return !part.IsOfChart() }

func (p *pass) checkPassedOnKeys(isForRule func(*resource.Part) bool) {
	for passed, part := range p.passedOnParts {
		if !isForRule(part) || part.Arguments || part.IsRepeat() {
			continue
		}
		for _, field := range part.Fields.All {
			if isKnown := part.Schema.Fields[part.FieldName(field.Key)] != nil; isKnown || !p.File.Holds(field.KeyNode) {
				continue
			}
			if !isOwnKey(passed, part, field) && !isDropped(part, field) {
				p.checkPassedOnKey(part, field)
			}
		}
	}
}

// isOwnKey reports whether a chart may read a key for itself, or whether it is a CRD's to judge.
func isOwnKey(passed *resource.PassedOn, part *resource.Part, field eval.Field) bool {
	own := part.Passing.Own
	if isForOperator(part) {
		return own != nil && (len(own.Fields) > 0 || own.Values != nil)
	}
	return own.Field(field.Key) != nil || passed.Values != nil && passed.Values.MayRead(part.Keys(), field.Key)
}

func (p *pass) checkPassedOnKey(part *resource.Part, field eval.Field) {
	known := part.Schema.FieldNames()
	if part.Key == "limits" || part.Key == "requests" {
		known = slices.Clone(resourceNames)
	}
	if slices.Contains(known, part.FieldName(field.Key)) {
		return
	}
	near := slices.DeleteFunc(nearValues(part, field, known, spelling.Fold), func(name string) bool { return isMisshapenFor(part, field, name) })
	if len(near) == 0 {
		return
	}
	finding := p.reportDoubtful(partPlace(part, field.KeyNode), "%s has no key %q in Kubernetes, so it will not work %s%s",
		part.Label(), text.Shorten(field.Key), validation.IfPassedOn(part), didYouMean(near))
	p.offerNames(finding, part, field, near)
}
