package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/eval"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/spelling"
	"pulumi-k8s-ls/internal/text"
	"pulumi-k8s-ls/internal/validation"
)

// This file reports, for dangling-name, the keys and ports that another of the program's objects lacks.

// lacksOfHolders words, by kind, that a holder lacks a member.
var lacksOfHolders = map[string]string{
	"ConfigMap": "the ConfigMap that the program makes has no key", "Secret": "the Secret that the program makes has no key",
	"Service": "the Service that the program makes has no port named", "Pod": "the pods that it selects have no port named",
}

func (p *pass) checkMember(member validation.Member) {
	part, written := member.Part, member.Part.Value.Written()
	if written == "" || part.IsReplaced() || part.Resource == nil {
		return
	}
	p.noted[part.Resource] = true // the verdict hangs on another body
	holders := p.Holders().MeantBy(member.Kind, member.Holder.Value)
	mayHave := func(holder *resource.Holder) bool { return holder.More || slices.Contains(holder.Names, written) }
	if len(holders) == 0 || slices.ContainsFunc(holders, mayHave) {
		return
	}
	problem := part.Label() + " points at nothing, since " + lackOf(member)
	switch near := nearMembers(part, holders); {
	case member.Kind == "Pod" && (len(near) != 1 || p.mayBeMadeElsewhere("name", written)): // a webhook may add containers
	case len(near) == 1:
		p.reportDangling(part, near[0], problem)
	case member.Kind == "Service":
		p.reportLackingPort(member, holders, problem)
	default:
		p.reportLackingKey(member, holders, problem)
	}
}

func lackOf(member validation.Member) string {
	written := member.Part.Value.Written()
	if isPortNumber := member.Part.Value.Kind() == eval.Number && member.Kind == "Service"; isPortNumber {
		return "the Service that the program makes has no port " + text.Shorten(written)
	}
	return lacksOfHolders[member.Kind] + " " + text.Quote(written)
}

func nearMembers(part *resource.Part, holders []*resource.Holder) (near []string) {
	written, isText := part.Value.Text()
	for _, holder := range holders {
		for _, name := range holder.Names {
			if isText && part.MayMean(holder.Namespace) && isSlipOfMember(written, name) && !slices.Contains(near, name) {
				near = append(near, name)
			}
		}
	}
	return near
}

// isSlipOfMember asks less than that of an object's name, since all the keys or ports that may be meant are seen.
func isSlipOfMember(written, name string) bool {
	differsInLastS := written == name+"s" || name == written+"s"
	if differsInLastS && slices.Contains(securable, min(written, name)) {
		return false
	}
	differsInMarks := spelling.SameLetters(written, name) || spelling.SameLetters(name, written)
	return differsInMarks || spelling.IsSlip(strings.ToLower(written), strings.ToLower(name))
}

// securable are the protocols whose name with an s is that of another port.
var securable = []string{"http", "grpc", "amqp", "mqtt", "ldap", "smtp", "imap", "redis", "ws", "ftp"}

// surelyMeant is nil unless one of some holders surely is the member's, and nothing else may add to it.
func (p *pass) surelyMeant(member validation.Member, holders []*resource.Holder) *resource.Holder {
	part := member.Part
	at := slices.IndexFunc(holders, func(holder *resource.Holder) bool { return holder.IsSurelyMeantBy(part) })
	if at < 0 || part.NeedsEvidence() || part.IsBlank() {
		return nil
	}
	if name, isKnown := member.Holder.Value.Text(); isKnown && p.mayBeMadeElsewhere("name", name) {
		return nil
	}
	return holders[at]
}

// reportLackingPort lets a port's target pass, which ingress-nginx takes, and the name by which AWS's controller is sent to an annotation.
func (p *pass) reportLackingPort(member validation.Member, services []*resource.Holder, problem string) {
	part := member.Part
	mayServe := func(service *resource.Holder) bool { return service.MayServe(part.Value) }
	if part.Value.Written() == "use-annotation" || slices.ContainsFunc(services, mayServe) {
		return
	}
	service := p.surelyMeant(member, services)
	if service == nil || service.Numbers == nil {
		return
	}
	advice := "use the number " + text.Either(service.Numbers)
	if part.Value.Kind() == eval.Text && service.Names != nil {
		advice = "use " + text.Either(service.Names)
	}
	p.report(partPlace(part, part.Value.At()), "%s; %s", problem, advice)
}

// reportLackingKey gives only a hint, since somebody else may add the key.
func (p *pass) reportLackingKey(member validation.Member, holders []*resource.Holder, problem string) {
	holder := p.surelyMeant(member, holders)
	if holder == nil || holder.Names == nil {
		return
	}
	p.reportUpTo(partPlace(member.Part, member.Part.Value.At()), Hint, "%s; add it there, or use %s", problem, text.Sentence(text.Either(holder.Names)))
}
