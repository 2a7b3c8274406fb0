package rules

import (
	"cmp"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/syntax"
	"pulumi-k8s-ls/internal/text"
)

var unusedIgnore = &Rule{
	Name: "unused-ignore", Severity: Warning,
	Summary: "An ignore comment silences nothing.",
	Details: "A comment `pulumi-k8s-ls: ignore[rule, ...]` silences its own line or, standing alone, the next line of code. " +
		"One that has outlived its finding would hide the next mistake there. " +
		"One in a call whose chart or manifest was not read is left alone, as is one on the names or the body of a custom resource whose CRD `pull` may fetch.",
	Wrong: `new k8s.batch.v1.CronJob("report", { spec }); // pulumi-k8s-ls: ignore[removed-api]`,
	Right: `new k8s.batch.v1.CronJob("report", { spec });`,
	check: func(p *pass) {
		if !p.isLast {
			return // a comment may be needed at another release
		}
		if p.File.Broken() || p.HasBrokenImporter() || p.Index.Pending() {
			return // the finding may be back in a moment
		}
		for _, one := range p.ignores.all {
			// A comment that names this rule is meant to stay, and is silenced wherever it stands.
			if !slices.Contains(one.rules, p.rule.Name) {
				p.checkIgnore(one)
			}
		}
	},
}

func (p *pass) checkIgnore(one *ignore) {
	if len(one.rules) == 0 {
		p.reportSpan(one.span, Error, "this comment names no rule, so it silences nothing; write ignore[rule]")
		return
	}
	var kept, unused []string
	for _, name := range one.rules {
		switch {
		case one.used[name], slices.Contains(p.names, name) && p.mayServeWhatIsNotRead(one, name):
			kept = append(kept, name)
		case slices.Contains(p.names, name):
			unused = append(unused, name)
		default:
			p.reportUnknownRule(one, name)
			return
		}
	}
	if unused == nil {
		return
	}
	finding := p.reportSpan(one.span, Error, "there is no %s finding for this comment to silence; remove it", text.Either(unused))
	// Against the default target, or without all that the program names, the finding may only be out of sight.
	// A comment in a string may be somebody's data.
	source, inString := p.File.Source, slices.Contains(p.Comments, one.comment)
	safe := safeIf(p.Target.Stated && p.Unread == nil && !inString)
	rest, stoppers := source[one.span.End:one.comment.End], "#\n"
	if inString {
		stoppers += "\"'`{%"
	}
	switch before := source[one.comment.Start:one.span.Start]; {
	case kept != nil:
		finding.offer("Remove the unused rules", safe, func() []text.Edit {
			return []text.Edit{{Span: one.list, Text: strings.Join(kept, ", ")}}
		})
	case strings.Trim(before, "#/* \t") == "" && !strings.ContainsAny(rest, stoppers) && !strings.Contains(rest, " //"):
		finding.offer("Remove the comment", safe, func() []text.Edit { return []text.Edit{{Span: p.Editor.SpanToDelete(one.comment)}} })
	default: // the comment also speaks to other tools
		finding.offer("Remove the directive", safe, func() []text.Edit { return []text.Edit{{Span: p.Editor.SpanToDelete(one.span)}} })
	}
}

// mayServeWhatIsNotRead reports whether a comment may be needed on a machine that has a chart or a manifest in its cache.
func (p *pass) mayServeWhatIsNotRead(one *ignore, rule string) bool {
	if rule == unknownChartValue.Name {
		return p.Unread != nil || p.File.Grammar.IsData() && p.Values == nil
	}
	isInCall := func(unread resource.Unread) bool {
		return p.isAround(cmp.Or(unread.Node.Enclosing(syntax.Call), unread.Node), one.line)
	}
	return slices.ContainsFunc(p.NotRead(), isInCall) || slices.Contains(rulesOfCRDs, rule) && p.mayServePulledCRD(one)
}

func (p *pass) isAround(node *syntax.Node, line int) bool {
	if !p.File.Holds(node) {
		return false
	}
	span := p.File.Span(node)
	return text.LineStart(p.File.Source, span.Start) <= line && line < span.End
}

// rulesOfCRDs are those that have more to say once a kind's own definition is at hand.
var rulesOfCRDs = []string{unknownAPIVersion.Name, unknownKind.Name, unknownField.Name, invalidValue.Name, missingField.Name, inconsistentFields.Name}

// mayServePulledCRD takes a comment outside every resource to be in a constant that any may use.
func (p *pass) mayServePulledCRD(one *ignore) (mayServe bool) {
	for r := range resource.Of[*resource.Resource](p.Program) {
		isInConstructor := !resource.MadeBy[resource.Group](r) && p.isAround(r.Call(), one.line)
		if isInConstructor || p.isAround(r.Body.Object, one.line) {
			return p.mayGainCRD(r)
		}
		mayServe = mayServe || p.mayGainCRD(r)
	}
	return mayServe
}

// mayGainCRD reports whether `pull` may fetch the definition of a resource's kind: with a chart or a manifest, or from its operator.
func (p *pass) mayGainCRD(r *resource.Resource) bool {
	pair, isKnown := r.Pair()
	kind := p.Index.Lookup(pair)
	isDefined := kind != nil && kind.Certain()
	if !isKnown || p.Index.IsBuiltInGroup(pair.Group()) || isDefined {
		return false
	}
	isFromOperator := kind != nil && kind.Installed != nil && !kind.Installed.IsDoubtful
	return isFromOperator || p.InstallsFromOutside()
}

func (p *pass) reportUnknownRule(one *ignore, name string) {
	near := spelling.Closest(text.Shorten(name), p.names, spelling.Loose)
	finding := p.reportSpan(one.span, Error, "%q is not a rule, so it silences nothing%s", text.Shorten(name), didYouMean(near))
	for _, meant := range near {
		mended := slices.Clone(one.rules)
		mended[slices.Index(mended, name)] = meant
		list := strings.Join(slices.Compact(mended), ", ")
		finding.offer("Change to "+meant, unsafe, func() []text.Edit { return []text.Edit{{Span: one.list, Text: list}} })
	}
}
