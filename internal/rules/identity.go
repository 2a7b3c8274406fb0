package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/resource"
	"pulumi-k8s-ls/internal/text"
)

// This file holds what the three rules on names share.

type verdict = naming.Verdict

// namesAPair reports whether a site's apiVersion and kind must exist together.
func namesAPair(site resource.Site) bool {
	switch site := site.(type) {
	case *resource.Resource:
		return resource.ClassOf(site) == nil
	case *resource.Lookup, *resource.Assignment:
		return true
	case *resource.Reference:
		return site.Spec.HasAPIVersion && !site.Spec.Closed && site.Spec.Purpose != index.PodFields
	}
	return false
}

// specOf describes the reference that a site is. It is empty for any other site.
func specOf(site resource.Site) *index.Reference {
	if reference, ok := site.(*resource.Reference); ok {
		return reference.Spec
	}
	return &index.Reference{}
}

// judge says what is wrong with a site's names, as far as there is evidence.
func (p *pass) judge(site resource.Site) verdict {
	found := p.judgeAsSent(site)
	if lacksEvidence(site, found) {
		return verdict{}
	}
	return found
}

func lacksEvidence(site resource.Site, found verdict) bool {
	// What a transformation receives is surely a Kubernetes object.
	isSure := resource.Is[*resource.Assignment](site) && found.Fault == naming.UnknownAPIVersion
	return site.Named().NeedsEvidence() && !isSure && !found.Evident
}

// judgeAsSent says what would be wrong with a site's names if they reached the cluster as they are.
func (p *pass) judgeAsSent(site resource.Site) verdict {
	names := site.Named()
	pair := index.Pair{APIVersion: names.APIVersion.Text}
	if names.Kind.Known {
		pair.Kind = names.Kind.Text
	}
	// An empty value is one that is being typed, or that a reference leaves to its default.
	omitted := pair.APIVersion == "" && (!resource.Is[*resource.Lookup](site) || pair.Kind == "")
	if !names.APIVersion.Known || omitted || len(pair.APIVersion)+len(pair.Kind) > maxNameLength {
		return verdict{}
	}
	if pair.APIVersion == "core/v1" && isOperators(site) {
		return verdict{} // what the operator makes of this is not established
	}
	found, ok := p.verdicts[pair]
	if !ok {
		found = naming.Judge(p.Index, pair, p.Target.Release)
		p.verdicts[pair] = found
	}
	return found
}

// maxNameLength is above what Kubernetes allows for a group, a version and a kind together.
const maxNameLength = 400

// reportNames reports the sites whose names have a fault.
func (p *pass) reportNames(fault naming.Fault) {
	for _, site := range p.Sites {
		if !namesAPair(site) || p.needsTypedClass(site) {
			continue
		}
		found := p.judgeAsSent(site)
		if found.Fault != fault || blamed(site, found).Node == nil {
			continue
		}
		at := slotPlace(site, blamed(site, found))
		if lacksEvidence(site, found) {
			p.withhold(at)
			continue
		}
		consequence, tolerated := p.consequence(site, found)
		ceiling := p.ceiling(found.Guess || tolerated)
		if found.Weak {
			ceiling = Hint
		}
		finding := p.reportUpTo(at, ceiling, "%s%s%s", found.Reason, consequence, advice(site, found)+p.obstacle(site, found))
		p.offerCures(finding, site, found)
	}
}

// blamed is the slot that a verdict is reported on: the one at fault or, if that is only implied, the other.
// Where the two only fail to go together, it is the one that a caller chose.
func blamed(site resource.Site, found verdict) resource.Slot {
	apiVersion, kind := site.Named().APIVersion, site.Named().Kind
	switch found.Fault {
	case naming.WrongAPIVersion:
		if apiVersion.Node == nil || kind.Away && !apiVersion.Away {
			return kind
		}
	case naming.UnknownKind:
		isKindRight := len(found.Cures) > 0 && found.Cures[0].Kind == kind.Text
		if !isKindRight || !apiVersion.Away || kind.Away {
			return kind
		}
	}
	return apiVersion
}

// consequence says what comes of wrong names, and whether they work all the same.
func (p *pass) consequence(site resource.Site, found verdict) (words string, tolerated bool) {
	switch {
	case found.Guess:
		return "", false
	case resource.Is[*resource.Lookup](site):
		return ", so the lookup finds nothing", false
	case !resource.Is[*resource.Reference](site):
		return ", so the cluster will refuse it", false
	}
	if isOperators(site) {
		return "", true
	}
	if isInformal(site) {
		return ", though the cluster goes by the name alone", true
	}
	written, _ := site.Named().Pair()
	if isForAutoscaler(site) && len(found.Cures) > 0 && isFoundByAutoscaler(written, found.Cures[0]) {
		return ", and only the autoscaler's leniency makes this work", true
	}
	return ", so the reference points at nothing", false
}

// isFoundByAutoscaler follows the autoscaler, which ignores the version, and accepts a lower-case kind.
func isFoundByAutoscaler(written index.Pair, kind *index.Kind) bool {
	isSameKind := written.Kind == kind.Kind || written.Kind == strings.ToLower(kind.Kind)
	return isSameKind && written.Group() == kind.Group()
}

// isForAutoscaler reports whether an autoscaler may read a reference.
func isForAutoscaler(site resource.Site) bool {
	return slices.Contains([]string{"scaleTargetRef", "targetRef", "describedObject", "CrossVersionObjectReference"}, specOf(site).Name)
}

// isOperators reports whether a reference means whatever some operator makes of it. A scale target is passed on to the autoscaler.
func isOperators(site resource.Site) bool {
	return specOf(site).Custom && specOf(site).Name != "scaleTargetRef"
}

func isInformal(site resource.Site) bool {
	return specOf(site).Purpose == index.Informal
}

// cure words what to write instead of a site's names.
func cure(names *resource.Names, fault naming.Fault, kind *index.Kind) string {
	switch {
	case fault != naming.UnknownKind && (!names.Kind.Known || kind.Kind == names.Kind.Text):
		return kind.APIVersion
	case kind.APIVersion == names.APIVersion.Text:
		return kind.Kind
	}
	return kind.String()
}

func advice(site resource.Site, found verdict) string {
	var cures []string
	for _, kind := range found.Cures {
		if cannotSend(site, kind) {
			cures = append(cures, "the class "+className(site, kind))
		} else {
			cures = append(cures, cure(site.Named(), found.Fault, kind))
		}
	}
	if found.Exact || found.Fault == naming.WrongAPIVersion && cures != nil {
		return "; use " + text.Either(cures)
	}
	return didYouMean(cures)
}
