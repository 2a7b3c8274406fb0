package index

import (
	"regexp"
	"strings"
)

// Pair is an apiVersion and a kind. Lifecycles and schemas belong to the two together.
type Pair struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
}

func (p Pair) String() string { return p.APIVersion + " " + p.Kind }

// Group is the API group, empty for the core group.
func (p Pair) Group() string {
	group, _ := SplitAPIVersion(p.APIVersion)
	return group
}

// Version is the apiVersion without its group.
func (p Pair) Version() string {
	_, v := SplitAPIVersion(p.APIVersion)
	return v
}

// TokenPrefix starts every Pulumi type of the provider.
const TokenPrefix = "kubernetes:"

// Token is the Pulumi type of the pair's resources.
func (p Pair) Token() string {
	if p.Group() == "" {
		return TokenPrefix + "core/" + p.Version() + ":" + p.Kind
	}
	return TokenPrefix + p.APIVersion + ":" + p.Kind
}

// SplitToken cuts "kubernetes:core/v1:Pod" into "core/v1" and "Pod".
func SplitToken(token string) (module, name string, ok bool) {
	rest, ok := strings.CutPrefix(token, TokenPrefix)
	if !ok {
		return "", "", false
	}
	module, name, ok = strings.Cut(rest, ":")
	return module, name, ok && !strings.Contains(name, ":")
}

// TokenPair is the pair that a token spells. A Patch keeps its suffix.
func TokenPair(token string) (Pair, bool) {
	module, name, ok := SplitToken(token)
	return Pair{strings.TrimPrefix(module, "core/"), name}, ok && strings.Contains(module, "/")
}

// SplitAPIVersion cuts an apiVersion at its first slash. Without one, it is a version of the core group.
func SplitAPIVersion(apiVersion string) (group, version string) {
	if group, version, ok := strings.Cut(apiVersion, "/"); ok {
		return group, version
	}
	return "", apiVersion
}

// JoinAPIVersion undoes SplitAPIVersion.
func JoinAPIVersion(group, version string) string {
	if group == "" {
		return version
	}
	return group + "/" + version
}

var (
	conventionalVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d*)?$`)
	wellFormed          = regexp.MustCompile(`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[a-z]([-a-z0-9]*[a-z0-9])?$`)
)

// IsVersion reports whether text is a version in the usual form, such as v1 or v2beta1.
func IsVersion(text string) bool { return conventionalVersion.MatchString(text) }

// WellFormed reports whether any cluster could serve an apiVersion that is spelt this way.
func WellFormed(apiVersion string) bool { return wellFormed.MatchString(apiVersion) }
