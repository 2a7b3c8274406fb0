package index

import "strings"

// Successor is the best version of the same kind that a target serves without complaint,
// or failing that at all. It is nil if there is none better than kind itself.
func (ix *Index) Successor(kind *Kind, target Release) *Kind {
	if item, isList := strings.CutSuffix(kind.Kind, "List"); isList && kind.Auxiliary {
		if of := ix.Lookup(Pair{kind.APIVersion, item}); of != nil {
			if successor := ix.Successor(of, target); successor != nil {
				return listOf(successor)
			}
		}
		return nil
	}
	named := ix.provider.named(kind.Kind)
	if !kind.BuiltIn() {
		named = ix.Named(kind.Kind)
	}
	for _, other := range Ranked(named, target) {
		isOutOfReach := kind.Origin == FromCluster && kind.ServedAt(target) && other.Installed == nil && ix.cluster.Lacks(other.Pair)
		if other.Pair != kind.Pair && related(kind, other) && improves(kind, other, target) && !isOutOfReach {
			return other
		}
	}
	return nil
}

// OtherKind is the best version of the kind, of another name, that took a kind's place. It is nil if the target serves none.
func (ix *Index) OtherKind(kind *Kind, target Release) *Kind {
	if next := kind.Replacement; next.Kind != kind.Kind {
		for _, other := range Ranked(ix.Versions(next.Group(), next.Kind), target) {
			if other.ServedAt(target) {
				return other
			}
		}
	}
	return nil
}

// related reports whether two kinds of one name are versions of one resource, as Ingress is in two groups.
func related(a, b *Kind) bool {
	return a.Group() == b.Group() || a.movesTo(b.Group()) || b.movesTo(a.Group())
}

func (k *Kind) movesTo(group string) bool {
	return k.Replacement.Kind != "" && k.Replacement.Group() == group
}

func improves(kind, other *Kind, target Release) bool {
	// autoscaling/v1 is stable, but cannot say what the later versions do.
	lossy := strings.HasPrefix(kind.APIVersion, "autoscaling/v2") && other.APIVersion == "autoscaling/v1"
	if other.Auxiliary || !other.ServedAt(target) || lossy {
		return false
	}
	if !kind.ServedAt(target) {
		return true
	}
	// Moving off what still works must gain something, and never needs a cluster flag.
	lastsLonger := kind.RemovedIn != 0 && (other.RemovedIn == 0 || other.RemovedIn > kind.RemovedIn)
	gains := other.StatusAt(target) == Served || lastsLonger
	isStepBack := !kind.BuiltIn() && strings.Contains(other.Version(), "alpha") && !strings.Contains(kind.Version(), "alpha")
	return gains && !isStepBack && (kind.OptIn || !other.OptIn)
}
