package index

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
