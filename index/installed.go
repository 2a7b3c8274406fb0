package index

import (
	"maps"
	"slices"
	"strings"

	"pulumi-k8s-ls/internal/lazy"
)

// Installed is the release of an operator that a program is judged against.
type Installed struct {
	Operator string
	Release  OperatorRelease
	// Origin says where it was read, to follow "from".
	Origin string
	// Stacks names those that have it, if others differ.
	Stacks []string
	// IsStated means that a flag or a setting gives it, so that it outranks the project's CRDs and the snapshot on lifecycles.
	IsStated bool
	// IsDoubtful means that the cluster may well have another, so that it gives warnings at most.
	IsDoubtful bool
	// HasUnknownPeers means that the release in some other stack is not known, or that some stack may not install it.
	HasUnknownPeers bool
	// IsFloor means that the cluster has this release or a later one.
	IsFloor bool
	// Revived is set if the chart is told to serve a dropped version, or may be.
	Revived *Revival
}

func (i *Installed) String() string {
	release := i.Release.String()
	if i.IsFloor {
		release += " or later"
	}
	words := i.Operator + " " + release + ", from " + i.Origin
	if i.Stacks != nil {
		words += ", in the stack " + strings.Join(i.Stacks, ", ")
	}
	return words
}

// isCovered reports whether the catalogue has read just this release.
func (i *Installed) isCovered() bool {
	return !i.IsFloor && OperatorNamed(i.Operator).Covers(i.Release)
}

// outranks decides between two channels of one operator. At the same release the wider one counts, which is the other.
func (i *Installed) outranks(wider *Installed) bool {
	switch {
	case i == nil || i.Release.Minor() == wider.Release.Minor():
		return false
	case i.IsStated || wider.IsStated:
		return !wider.IsStated
	case i.IsDoubtful != wider.IsDoubtful:
		return wider.IsDoubtful
	}
	return wider.Release.Before(i.Release)
}

func (i *Installed) revives(apiVersion string) bool {
	return i.Revived != nil && i.Revived.APIVersion == apiVersion
}

// dating is the releases that an index is read at.
type dating struct {
	installed map[string]*Installed
	// kinds holds each kind that was asked for, as its operator's release has it.
	kinds lazy.Map[*Kind, *Kind]
}

// At is the index with some operators at known releases, besides those that it has.
func (ix *Index) At(releases []Installed) *Index {
	if len(releases) == 0 {
		return ix
	}
	dated := *ix
	dated.dating = &dating{installed: map[string]*Installed{}}
	for i := range releases {
		dated.dating.installed[releases[i].Operator] = &releases[i]
	}
	if ix.dating != nil {
		maps.Copy(dated.dating.installed, ix.dating.installed)
	}
	return &dated
}

// Installed is the release of an operator, or nil if that is not known.
func (ix *Index) Installed(operator string) *Installed {
	if ix.dating == nil {
		return nil
	}
	return ix.dating.installed[operator]
}

// OperatorsOf lists the operators whose releases bear on an API group.
func OperatorsOf(group string) []string {
	var names []string
	for _, kind := range catalogLayer().group(group) {
		for stored := range strings.FieldsSeq(kind.lives) {
			if name, _, _ := strings.Cut(stored, "="); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// installedFor finds the release that bears on a kind of the catalogue. One that only the widest channel of an
// operator has goes by the release of another, since a project may well have installed it from there.
func (ix *Index) installedFor(listed *Kind) *Installed {
	if ix.dating == nil || listed == nil || listed.lives == "" {
		return nil
	}
	var chosen *Installed
	for _, life := range slices.Backward(listed.Lives()) {
		if installed := ix.Installed(life.Operator); chosen == nil || installed.outranks(chosen) {
			chosen = installed
		}
	}
	if chosen != nil {
		return chosen
	}
	widest := OperatorNamed(listed.Life().Operator)
	if widest.Channel == "" {
		return nil
	}
	return ix.Installed(strings.TrimSuffix(widest.Name, "-"+widest.Channel))
}

func (ix *Index) isStated(listed *Kind) bool {
	installed := ix.installedFor(listed)
	return installed != nil && installed.IsStated
}

// dated is a kind as the release of its operator has it.
func (ix *Index) dated(kind *Kind) *Kind {
	if kind.BuiltIn() {
		return kind
	}
	listed := catalogLayer().lookup(kind.Pair)
	installed := ix.installedFor(listed)
	isInCluster := kind.Origin == FromCluster || ix.cluster.Serves(kind.Pair)
	isOutranked := isInCluster || outranksRelease(ix.crds().lookup(kind.Pair), installed)
	switch {
	case installed != nil && (installed.IsStated || !isOutranked):
		return ix.dating.kindAt(kind, installed, listed)
	case kind == listed && isOutranked: // the catalogue only lends its fields
		lent := *kind
		lent.lives = ""
		lent.Declared = Served
		return &lent
	}
	return kind
}

// outranksRelease reports whether a project's own definition says more of its cluster than the release that it installs. Either may be nil.
func outranksRelease(own *Kind, installed *Installed) bool {
	isSurelyInstalled := installed != nil && !installed.IsDoubtful && !installed.HasUnknownPeers
	return own != nil && (!own.isGenerated || !isSurelyInstalled)
}

func (d *dating) kindAt(kind *Kind, installed *Installed, listed *Kind) *Kind {
	return d.kinds.Get(kind, func() *Kind { return kind.at(installed, listed) })
}

func (k *Kind) at(installed *Installed, listed *Kind) *Kind {
	dated := *k
	dated.Installed = installed
	dated.lives = listed.lives
	dated.Replacement = listed.Replacement
	dated.Declared = dated.Life().StatusAt(installed.Release)
	switch {
	case dated.Declared == Unavailable && installed.IsFloor:
		dated.Declared = Served
	case dated.Declared == Removed && installed.revives(k.APIVersion):
		dated.Declared = Deprecated
	}
	if k == listed && dated.Assurance() == OneRelease && k.history != nil {
		dated.schema = func() *Schema { return k.history.at(installed.Release) }
	}
	return &dated
}
