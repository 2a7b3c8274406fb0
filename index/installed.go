package index

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Installed is the release of an operator that a program is judged against.
type Installed struct {
	Operator string
	Release  OperatorRelease
	// Origin says where it was read, to follow "from".
	Origin string
	// Stack names the stacks that have it, if others differ.
	Stack string
	// IsStated means that a flag or a setting gives it, so that it outranks the project's CRDs and the snapshot on lifecycles.
	IsStated bool
	// IsDoubtful means that the cluster may well have another, so that it gives warnings at most.
	IsDoubtful bool
	// HasUnknownPeers means that the release in some other stack is not known.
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
	if i.Stack != "" {
		words += ", in the stack " + i.Stack
	}
	return words
}

// isCovered reports whether the catalogue has read just this release.
func (i *Installed) isCovered() bool {
	return !i.IsFloor && OperatorNamed(i.Operator).Covers(i.Release)
}

// dating is the releases that an index is read at.
type dating struct {
	installed map[string]*Installed
	// kinds holds each kind that was asked for, as its operator's release has it.
	kinds sync.Map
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
	for _, life := range slices.Backward(listed.Lives()) {
		if installed := ix.Installed(life.Operator); installed != nil {
			return installed
		}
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
	isOutranked := kind != listed && kind.Origin != FromPull || ix.cluster.Serves(kind.Pair) || ix.crds().lookup(kind.Pair) != nil
	switch {
	case installed != nil && (installed.IsStated || !isOutranked):
		known, ok := ix.dating.kinds.Load(kind)
		if !ok {
			known, _ = ix.dating.kinds.LoadOrStore(kind, kind.at(installed, listed))
		}
		dated, _ := known.(*Kind)
		return dated
	case kind == listed && isOutranked: // the catalogue only lends its fields
		lent := *kind
		lent.lives, lent.Declared = "", Served
		return &lent
	}
	return kind
}

func (k *Kind) at(installed *Installed, listed *Kind) *Kind {
	dated := *k
	dated.Installed, dated.lives, dated.Replacement = installed, listed.lives, listed.Replacement
	dated.Declared = dated.Life().StatusAt(installed.Release)
	switch {
	case dated.Declared == Unavailable && installed.IsFloor:
		dated.Declared = Served
	case dated.Declared == Removed && installed.Revived != nil && installed.Revived.APIVersion == k.APIVersion:
		dated.Declared = Deprecated
	}
	if k == listed && dated.Assurance() == OneRelease && k.history != nil {
		dated.schema = func() *Schema { return k.history.at(installed.Release) }
	}
	return &dated
}

// Assurance says how much can be held against a body, given where its schema comes from.
type Assurance int

// The assurances, from the least.
const (
	// NearMisses is for a schema that may lack much: a part of a CRD, or a release newer than the catalogue.
	NearMisses Assurance = iota
	// AnyRelease is for a schema of the catalogue that joins all the releases of its operator.
	AnyRelease
	// OneRelease is for the catalogue's schema of the release that is installed.
	OneRelease
	// Whole is for the provider's schema, a project's CRD and a snapshot.
	Whole
)

// Assurance says how much can be held against the kind's bodies.
func (k *Kind) Assurance() Assurance {
	switch installed := k.Installed; {
	case k.Certain():
		return Whole
	case k.Partial:
		return NearMisses
	case installed == nil:
		return AnyRelease
	case !installed.isCovered():
		return NearMisses
	case OperatorNamed(installed.Operator).Undated || k.Life().StatusAt(installed.Release) > Deprecated:
		return AnyRelease
	}
	return OneRelease
}

// CRDFile is a file in a maker's repository on GitHub.
type CRDFile struct {
	// Path is owner/repository/tag/file, and Blob git's hash of the content.
	Path string `json:"path"`
	Blob string `json:"blob"`
}

// CRDFiles says where an operator's CRDs are, from one release on.
type CRDFiles struct {
	From  OperatorRelease `json:"from"`
	Files []CRDFile       `json:"files"`
}

// crdFiles holds those of each operator that was asked for.
var crdFiles sync.Map

// CRDFiles lists the files with the release's CRDs. It is nil if the catalogue has not read that release.
func (i *Installed) CRDFiles() (files []CRDFile) {
	if !i.isCovered() {
		return nil
	}
	known, ok := crdFiles.Load(i.Operator)
	if !ok {
		var eras []CRDFiles
		readArchived(catalogReleases, i.Operator, &eras)
		known, _ = crdFiles.LoadOrStore(i.Operator, eras)
	}
	eras, _ := known.([]CRDFiles)
	for _, era := range eras {
		if !i.Release.Before(era.From) {
			files = era.Files
		}
	}
	return files
}
