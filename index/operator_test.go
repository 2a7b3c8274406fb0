package index

import (
	"slices"
	"strings"
	"testing"
)

func release(t *testing.T, text string) OperatorRelease {
	t.Helper()
	parsed, err := ParseOperatorRelease(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func lookupAt(t *testing.T, operator, at, pair string) *Kind {
	t.Helper()
	apiVersion, name, _ := strings.Cut(pair, " ")
	kind := New(Sources{}).At([]Installed{{Operator: operator, Release: release(t, at)}}).Lookup(Pair{apiVersion, name})
	if kind == nil {
		t.Fatalf("%s is unknown", pair)
	}
	return kind
}

func TestWhatAnOperatorsReleaseServes(t *testing.T) {
	for _, want := range []struct {
		operator, release, pair string
		status                  Status
	}{
		{"external-secrets", "0.16", "external-secrets.io/v1beta1 ExternalSecret", Served},
		{"external-secrets", "0.17.0", "external-secrets.io/v1beta1 ExternalSecret", Removed},
		{"external-secrets", "0.15.1", "external-secrets.io/v1 ExternalSecret", Unavailable},
		{"cert-manager", "1.4", "cert-manager.io/v1alpha2 Certificate", Deprecated},
		{"cert-manager", "9.0", "cert-manager.io/v1alpha2 Certificate", Removed},
		{"karpenter", "0.37.0", "karpenter.sh/v1 NodePool", Unavailable},
		{"karpenter", "0.36.5", "karpenter.sh/v1 NodePool", Served},
		{"karpenter", "0.37", "karpenter.sh/v1 NodePool", Served},
		{"traefik", "2.11", "traefik.containo.us/v1alpha1 TLSOption", Deprecated},
		{"traefik", "3.5", "traefik.containo.us/v1alpha1 TLSOption", Removed},
		{"flux", "2.6", "helm.toolkit.fluxcd.io/v2beta1 HelmRelease", Deprecated},
		{"flux", "2.7", "helm.toolkit.fluxcd.io/v2beta1 HelmRelease", Removed},
		{"strimzi", "1.0", "kafka.strimzi.io/v1beta2 Kafka", Removed},
		{"gateway-api", "1.1", "gateway.networking.k8s.io/v1alpha2 ReferenceGrant", Removed},
		{"gateway-api-experimental", "1.1", "gateway.networking.k8s.io/v1alpha2 ReferenceGrant", Deprecated},
		{"gateway-api", "1.2", "gateway.networking.k8s.io/v1alpha2 TCPRoute", Served},
		{"cilium", "1.19", "cilium.io/v2alpha1 CiliumBGPPeeringPolicy", Removed},
	} {
		if got := lookupAt(t, want.operator, want.release, want.pair).StatusAt(Newest); got != want.status {
			t.Errorf("%s in %s %s: got the status %d, want %d", want.pair, want.operator, want.release, got, want.status)
		}
	}
}

func TestFieldsFollowTheRelease(t *testing.T) {
	has := func(at string) bool {
		return lookupAt(t, "cert-manager", at, "cert-manager.io/v1 Certificate").Schema().Field("spec").Field("nameConstraints") != nil
	}
	if has("1.13") || !has("1.14") || !has("9.0") {
		t.Errorf("nameConstraints is in 1.13: %t, 1.14: %t, 9.0: %t", has("1.13"), has("1.14"), has("9.0"))
	}
}

func TestAChartsVersionIsNotAlwaysItsOperators(t *testing.T) {
	for _, want := range []struct{ repository, chart, version, release string }{
		{"https://charts.jetstack.io/", "cert-manager", "v1.16.2", "1.16.2"},
		{"https://kedacore.github.io/charts", "keda", "2.14.3", "2.14"},
		{"https://traefik.github.io/charts", "traefik", "22.3.0", "2.10"},
		{"https://traefik.github.io/charts", "traefik", "27.0.2", "2.11"},
		{"oci://ghcr.io/traefik/helm", "traefik", "28.0.0", "3.0"},
		{"https://fluxcd-community.github.io/helm-charts", "flux2", "2.12.0", "2.2"},
		{"https://kyverno.github.io/kyverno/", "kyverno", "3.2.6", "1.12"},
		{"https://prometheus-community.github.io/helm-charts", "kube-prometheus-stack", "88.5.3", "0.93"},
	} {
		_, chart := ChartAt(want.repository, want.chart)
		if got, isFloor := chart.Installs(release(t, want.version)); got.String() != want.release || isFloor {
			t.Errorf("%s %s: got %s, a floor: %t; want %s", want.chart, want.version, got, isFloor, want.release)
		}
	}
	_, early := ChartAt("https://grafana.github.io/helm-charts", "k6-operator")
	if got, _ := early.Installs(release(t, "3.9.0")); !got.IsZero() {
		t.Errorf("a chart of some 0.0.x is taken for %s", got)
	}
	if operator, _ := ChartAt("https://charts.bitnami.com/bitnami", "cert-manager"); operator != nil {
		t.Error("somebody else's chart is taken for the maker's")
	}
}

func TestAManifestsURLNamesARelease(t *testing.T) {
	for url, want := range map[string]string{
		"https://github.com/cert-manager/cert-manager/releases/download/v1.16.2/cert-manager.yaml":          "cert-manager 1.16.2",
		"https://github.com/kubernetes-sigs/gateway-api/releases/download/v1.2.0/standard-install.yaml":     "gateway-api 1.2.0",
		"https://github.com/kubernetes-sigs/gateway-api/releases/download/v1.2.0/experimental-install.yaml": "gateway-api-experimental 1.2.0",
		"https://github.com/kubernetes-sigs/gateway-api/config/crd?ref=v1.1.0":                              "gateway-api 1.1.0",
		"https://raw.githubusercontent.com/metallb/metallb/v0.14.9/config/manifests/metallb-native.yaml":    "metallb 0.14.9",
		"https://github.com/knative/serving/releases/download/knative-v1.15.2/serving-crds.yaml":            "knative-serving 1.15.2",
		"https://raw.githubusercontent.com/metallb/metallb/main/config/manifests/metallb-native.yaml":       "",
		"https://raw.githubusercontent.com/istio/istio/1.20.0/samples/addons/kiali.yaml":                    "",
		"https://raw.githubusercontent.com/rook/rook/v1.15.0/deploy/examples/crds.yaml":                     "rook 1.15.0",
		"https://github.com/somebody/cert-manager/releases/download/v1.16.2/cert-manager.yaml":              "",
	} {
		got := ""
		if operator, named := ManifestAt(url); operator != nil {
			got = operator.Name + " " + named.String()
		}
		if got != want || want != "" && !MayNameAMaker(`file: "`+url+`"`) {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestMovesNameRealFields(t *testing.T) {
	// A section may speak of several old versions, of which one is enough to have a field.
	isUsed := map[string]bool{}
	for one, changes := range moves() {
		for _, change := range changes {
			name := string(change.Action) + " " + strings.Join(change.Path, ".")
			isUsed[name] = isUsed[name] || SchemaOfAllReleases(one.from).At(change.Path) != nil
			if !slices.Contains([]Action{RespellValue, CutVersion, MakeList, MoveField, RemoveField, KeepDefault, StateDefault, LeaveToAuthor, Warn}, change.Action) {
				t.Errorf("%s: %q is no step", one.from, change.Action)
			}
		}
	}
	for name, isReal := range isUsed {
		if !isReal {
			t.Errorf("no old version has the field of the step %q", name)
		}
	}
}

func TestAReleaseThatWasReadNamesItsCRDFiles(t *testing.T) {
	release, _ := ParseOperatorRelease("1.16")
	files := (&Installed{Operator: "cert-manager", Release: release}).CRDFiles()
	if len(files) == 0 {
		t.Fatal("cert-manager 1.16 has no files")
	}
	for _, file := range files {
		if !strings.HasPrefix(file.Path, "cert-manager/cert-manager/refs/tags/v1.1") || len(file.Blob) != 40 {
			t.Errorf("got %v", file)
		}
	}
	if release, _ = ParseOperatorRelease("9.0"); (&Installed{Operator: "cert-manager", Release: release}).CRDFiles() != nil {
		t.Error("a release that was not read has files")
	}
}
