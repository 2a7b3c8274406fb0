package access

import (
	"slices"
	"strings"

	"pulumi-k8s-ls/index"
)

// shortNames are those that an API server's discovery gives the built-in kinds.
var shortNames = map[string]string{
	"cj": "CronJob", "cm": "ConfigMap", "crd": "CustomResourceDefinition", "crds": "CustomResourceDefinition", "cs": "ComponentStatus",
	"csr": "CertificateSigningRequest", "deploy": "Deployment", "ds": "DaemonSet", "ep": "Endpoints", "ev": "Event",
	"hpa": "HorizontalPodAutoscaler", "ing": "Ingress", "ip": "IPAddress", "limits": "LimitRange", "netpol": "NetworkPolicy", "no": "Node",
	"ns": "Namespace", "pc": "PriorityClass", "pdb": "PodDisruptionBudget", "po": "Pod", "psp": "PodSecurityPolicy", "pv": "PersistentVolume",
	"pvc": "PersistentVolumeClaim", "quota": "ResourceQuota", "rc": "ReplicationController", "rs": "ReplicaSet", "sa": "ServiceAccount",
	"sc": "StorageClass", "sts": "StatefulSet", "svc": "Service", "vac": "VolumeAttributesClass",
}

// Called lists the kinds that kubectl would take a name for: in any case, singular, plural or short.
func Called(ix *index.Index, name string) (kinds []*index.Kind) {
	name = strings.ToLower(name)
	for _, kind := range ix.All() {
		if hasShortName(kind, name) || strings.ToLower(kind.Kind) == name || pluralOf(kind) == name {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func hasShortName(kind *index.Kind, name string) bool {
	if kind.BuiltIn() {
		return shortNames[name] == kind.Kind
	}
	return slices.Contains(strings.Fields(kind.ShortNames), name)
}
