package rules

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
	"pulumi-k8s-ls/internal/naming"
	"pulumi-k8s-ls/internal/sites"
)

// This file holds what the three rules on names share.

type verdict = naming.Verdict

// namesAPair reports whether a site's apiVersion and kind must exist together.
func namesAPair(site *sites.Site) bool {
	switch site.Role {
	case sites.Custom, sites.Manifest, sites.Lookup, sites.Assignment:
		return true
	case sites.Reference:
		return site.Reference.HasAPIVersion && !site.Reference.Closed && site.Reference.Purpose != index.PodFields
	}
	return false
}

// judge says what is wrong with a site's names, as far as its role lets anything be said.
func (p *pass) judge(site *sites.Site) verdict {
	pair := index.Pair{APIVersion: site.APIVersion.Text}
	if site.Kind.Known {
		pair.Kind = site.Kind.Text
	}
	// An empty value is one that is being typed, or that a reference leaves to its default.
	omitted := pair.APIVersion == "" && (site.Role != sites.Lookup || pair.Kind == "")
	if !site.APIVersion.Known || omitted || len(pair.APIVersion)+len(pair.Kind) > maxNameLength {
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
	// What a transformation receives is surely a Kubernetes object.
	certain := !site.Loose || site.Role == sites.Assignment && found.Fault == naming.UnknownAPIVersion
	if !certain && !found.Evident {
		return verdict{}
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
		found := p.judge(site)
		slot := blamed(site, found)
		if found.Fault != fault || slot.Node == nil {
			continue
		}
		consequence, tolerated := p.consequence(site, found)
		finding := p.report(slot.Node.Span, found.Guess || tolerated, "%s%s%s", found.Reason, consequence, advice(site, found)+p.obstacle(site, found))
		p.offerCures(finding, site, found)
	}
}

// blamed is the slot that a verdict is reported on: the one at fault or, if that is only implied, the other.
func blamed(site *sites.Site, found verdict) sites.Slot {
	if found.Fault == naming.UnknownKind || found.Fault == naming.WrongAPIVersion && site.APIVersion.Node == nil {
		return site.Kind
	}
	return site.APIVersion
}

// consequence says what comes of wrong names, and whether they work all the same.
func (p *pass) consequence(site *sites.Site, found verdict) (words string, tolerated bool) {
	switch {
	case found.Guess:
		return "", false
	case site.Role == sites.Lookup:
		return ", so the lookup finds nothing", false
	case site.Role != sites.Reference:
		return ", so the cluster will refuse it", false
	}
	if isOperators(site) {
		return "", true
	}
	if isInformal(site) {
		return ", though the cluster goes by the name alone", true
	}
	written := index.Pair{APIVersion: site.APIVersion.Text, Kind: site.Kind.Text}
	if isScaleTarget(site) && len(found.Cures) > 0 && found.Cures[0].Group() == written.Group() &&
		(written.Kind == found.Cures[0].Kind || written.Kind == strings.ToLower(found.Cures[0].Kind)) {
		return ", and only the autoscaler's leniency makes this work", true
	}
	return ", so the reference points at nothing", false
}

// isScaleTarget reports whether an autoscaler may read a reference. It ignores the version, and accepts a lower-case kind.
func isScaleTarget(site *sites.Site) bool {
	return site.Role == sites.Reference &&
		slices.Contains([]string{"scaleTargetRef", "targetRef", "CrossVersionObjectReference"}, site.Reference.Name)
}

// isOperators reports whether a reference means whatever some operator makes of it. A scale target is passed on to the autoscaler.
func isOperators(site *sites.Site) bool {
	return site.Role == sites.Reference && site.Reference.Custom && site.Reference.Name != "scaleTargetRef"
}

func isInformal(site *sites.Site) bool {
	return site.Role == sites.Reference && site.Reference.Purpose == index.Informal
}

// cure words what to write instead of a site's names.
func cure(site *sites.Site, fault naming.Fault, kind *index.Kind) string {
	switch {
	case fault != naming.UnknownKind && (!site.Kind.Known || kind.Kind == site.Kind.Text):
		return kind.APIVersion
	case kind.APIVersion == site.APIVersion.Text:
		return kind.Kind
	}
	return kind.String()
}

func advice(site *sites.Site, found verdict) string {
	var cures []string
	for _, kind := range found.Cures {
		if cannotSend(site, kind) {
			cures = append(cures, "the class "+className(site, kind))
		} else {
			cures = append(cures, cure(site, found.Fault, kind))
		}
	}
	if found.Exact || found.Fault == naming.WrongAPIVersion && cures != nil {
		return "; use " + either(cures)
	}
	return didYouMean(cures)
}
