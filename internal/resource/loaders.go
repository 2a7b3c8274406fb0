package resource

import (
	"slices"
	"strings"
)

// This file tells apart the SDK's classes that stand for many objects.

func (m Mention) isCollection() bool {
	label, _, _ := strings.Cut(m.Module, "/")
	return slices.Contains([]string{"helm", "yaml", "kustomize"}, label) &&
		slices.Contains([]string{"Chart", "ConfigFile", "ConfigGroup", "Directory"}, m.Name)
}

// isOlderLoader reports whether the SDK itself reads the class's manifests, as it does before v2.
func (m Mention) isOlderLoader() bool { return m.Module == "yaml" || m.Module == "kustomize" }

func (m Mention) isNewerLoader() bool { return m.Module == "yaml/v2" }

func (m Mention) isGroup() bool { return m.Name == "ConfigGroup" }

func (m Mention) isKustomization() bool { return m.Name == "Directory" }

func (m Mention) isOfHelm() bool { return strings.HasPrefix(m.Module, "helm") }

// isComponent takes in Helm's Release, whose objects Pulumi does not see.
func (m Mention) isComponent() bool { return m.isCollection() || m.isOfHelm() }
