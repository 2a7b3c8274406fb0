package index

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestCatalogStaysUnderFourMegabytes(t *testing.T) {
	size := len(catalogKinds) + len(operatorTable)
	err := fs.WalkDir(catalogSchemas, ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := catalogSchemas.ReadFile(path)
		size += len(data)
		return err
	})
	if err != nil || size >= 4_000_000 {
		t.Errorf("the catalogue takes %d bytes, with the error %v", size, err)
	}
}

func TestCatalogSchemasHoldFactsOnly(t *testing.T) {
	for _, kind := range catalogLayer().Kinds() {
		if kind.history == nil {
			continue
		}
		history := readHistory(kind.Pair)
		if history == nil {
			t.Errorf("the schema of %s does not decode", kind.Pair)
		} else if prose := proseIn(history.Joined()); prose != "" {
			t.Errorf("%s holds prose or code: %s", kind.Pair, prose)
		}
	}
}

func proseIn(schema *Schema) string {
	switch {
	case schema == nil:
		return ""
	case schema.Description != "":
		return schema.Description
	case schema.Limits != nil && schema.Limits.Rules != nil:
		return schema.Limits.Rules[0].Rule
	case strings.ContainsAny(schema.Default, " \\"):
		return schema.Default
	}
	prose := proseIn(schema.Items) + proseIn(schema.Values)
	for _, field := range schema.Fields {
		prose += proseIn(field)
	}
	return prose
}

func TestCatalogDescribesThePopularOperators(t *testing.T) {
	ix := New(Sources{})
	for _, want := range []struct {
		source, apiVersion, kind string
		scope                    Scope
		specField                string
	}{
		{"Amazon VPC CNI", "crd.k8s.amazonaws.com/v1alpha1", "ENIConfig", ClusterScoped, "subnet"},
		{"Amazon VPC Resource Controller", "vpcresources.k8s.aws/v1beta1", "SecurityGroupPolicy", Namespaced, "securityGroups"},
		{"APISIX", "apisix.apache.org/v2", "ApisixRoute", Namespaced, "http"},
		{"Argo CD", "argoproj.io/v1alpha1", "Application", Namespaced, "destination"},
		{"Argo Rollouts", "argoproj.io/v1alpha1", "Rollout", Namespaced, "strategy"},
		{"AWS Load Balancer Controller", "elbv2.k8s.aws/v1beta1", "TargetGroupBinding", Namespaced, "targetGroupARN"},
		{"AWX", "awx.ansible.com/v1beta1", "AWX", Namespaced, "service_type"},
		{"cert-manager", "cert-manager.io/v1", "ClusterIssuer", ClusterScoped, "acme"},
		{"Cilium", "cilium.io/v2", "CiliumNetworkPolicy", Namespaced, "endpointSelector"},
		{"CloudNativePG", "postgresql.cnpg.io/v1", "Cluster", Namespaced, "instances"},
		{"External Secrets", "external-secrets.io/v1", "ExternalSecret", Namespaced, "secretStoreRef"},
		{"Flux", "helm.toolkit.fluxcd.io/v2", "HelmRelease", Namespaced, "chart"},
		{"Flux", "image.toolkit.fluxcd.io/v1", "ImagePolicy", Namespaced, "imageRepositoryRef"},
		{"Flux", "image.toolkit.fluxcd.io/v1", "ImageUpdateAutomation", Namespaced, "sourceRef"},
		{"Flux", "kustomize.toolkit.fluxcd.io/v1", "Kustomization", Namespaced, "prune"},
		{"Flux", "notification.toolkit.fluxcd.io/v1", "Receiver", Namespaced, "events"},
		{"Flux", "source.toolkit.fluxcd.io/v1", "GitRepository", Namespaced, "url"},
		{"Gateway API", "gateway.networking.k8s.io/v1", "HTTPRoute", Namespaced, "parentRefs"},
		{"GKE Gateway", "networking.gke.io/v1", "HealthCheckPolicy", Namespaced, "targetRef"},
		{"GKE Ingress", "cloud.google.com/v1", "BackendConfig", Namespaced, "healthCheck"},
		{"GKE Ingress", "networking.gke.io/v1beta1", "FrontendConfig", Namespaced, "redirectToHttps"},
		{"GKE Managed Certificates", "networking.gke.io/v1", "ManagedCertificate", Namespaced, "domains"},
		{"Google Managed Prometheus", "monitoring.googleapis.com/v1", "PodMonitoring", Namespaced, "endpoints"},
		{"Istio", "networking.istio.io/v1", "VirtualService", Namespaced, "hosts"},
		{"Karpenter", "karpenter.k8s.aws/v1", "EC2NodeClass", ClusterScoped, "amiSelectorTerms"},
		{"Karpenter", "karpenter.sh/v1", "NodePool", ClusterScoped, "disruption"},
		{"KEDA", "keda.sh/v1alpha1", "ScaledObject", Namespaced, "scaleTargetRef"},
		{"Kyverno", "kyverno.io/v1", "ClusterPolicy", ClusterScoped, "rules"},
		{"Longhorn", "longhorn.io/v1beta2", "RecurringJob", Namespaced, "cron"},
		{"MetalLB", "metallb.io/v1beta1", "IPAddressPool", Namespaced, "addresses"},
		{"OpenTelemetry", "opentelemetry.io/v1beta1", "OpenTelemetryCollector", Namespaced, "mode"},
		{"Prometheus Operator", "monitoring.coreos.com/v1", "ServiceMonitor", Namespaced, "endpoints"},
		{"Pulumi Kubernetes Operator", "pulumi.com/v1", "Stack", Namespaced, "projectRepo"},
		{"Strimzi", "kafka.strimzi.io/v1", "KafkaTopic", Namespaced, "partitions"},
		{"Traefik", "traefik.io/v1alpha1", "IngressRoute", Namespaced, "routes"},
		{"trust-manager", "trust.cert-manager.io/v1alpha1", "Bundle", ClusterScoped, "sources"},
		{"Vault Secrets Operator", "secrets.hashicorp.com/v1beta1", "VaultStaticSecret", Namespaced, "mount"},
		{"Velero", "velero.io/v1", "Schedule", Namespaced, "schedule"},
		{"Vertical Pod Autoscaler", "autoscaling.k8s.io/v1", "VerticalPodAutoscaler", Namespaced, "targetRef"},
		{"Volume Snapshots", "snapshot.storage.k8s.io/v1", "VolumeSnapshot", Namespaced, "source"},
		{"Zalando Postgres Operator", "acid.zalan.do/v1", "postgresql", Namespaced, "teamId"},
	} {
		t.Run(want.kind, func(t *testing.T) {
			kind := ix.Lookup(Pair{want.apiVersion, want.kind})
			if kind == nil {
				t.Fatal("unknown")
			}
			if kind.Origin != FromCatalog || kind.Source != want.source || kind.Scope != want.scope || !strings.HasPrefix(kind.Home, "https://") {
				t.Errorf("got origin %d, source %q, scope %q, home %q", kind.Origin, kind.Source, kind.Scope, kind.Home)
			}
			if kind.Schema().Field("spec").Field(want.specField) == nil {
				t.Errorf("no field spec.%s", want.specField)
			}
		})
	}
}

func TestCatalogSchemaKeepsTypesEnumsAndRequiredFields(t *testing.T) {
	schema := catalogLayer().lookup(Pair{"cert-manager.io/v1", "Certificate"}).Schema()
	spec := schema.Field("spec")
	if got := spec.Field("dnsNames").TypeName(); got != "list of strings" {
		t.Errorf("dnsNames is %s", got)
	}
	if got := spec.Field("privateKey").Field("algorithm").Enum; !slices.Equal(got, []string{"RSA", "ECDSA", "Ed25519"}) {
		t.Errorf("the algorithms are %q", got)
	}
	if !spec.Needs("issuerRef") || spec.Needs("dnsNames") {
		t.Errorf("the required fields are %q", spec.Required)
	}
	if schema.Field("metadata").Field("labels") == nil {
		t.Error("metadata has no labels")
	}
}

func TestCatalogKeepsWhatACRDDeclares(t *testing.T) {
	for _, want := range []struct {
		pair     Pair
		status   Status
		scalable bool
	}{
		{Pair{"argoproj.io/v1alpha1", "Rollout"}, Served, true},
		{Pair{"metallb.io/v1beta1", "BGPPeer"}, Deprecated, false},
		{Pair{"snapshot.storage.k8s.io/v1beta1", "VolumeSnapshot"}, Removed, false},
	} {
		if kind := catalogLayer().lookup(want.pair); kind.Declared != want.status || kind.Scalable != want.scalable {
			t.Errorf("%s: got status %d, scalable %t", want.pair, kind.Declared, kind.Scalable)
		}
	}
}

func TestCatalogKnowsNames(t *testing.T) {
	for _, pair := range []Pair{
		// Dropped by their operators, and still written.
		{"external-secrets.io/v1beta1", "ExternalSecret"},
		{"kafka.strimzi.io/v1beta2", "Kafka"},
		{"karpenter.sh/v1alpha5", "Provisioner"},
		{"karpenter.sh/v1beta1", "NodePool"},
		{"traefik.containo.us/v1alpha1", "IngressRoute"},
		// It would pass for a misspelling of monitoring.coreos.com.
		{"azmonitoring.coreos.com/v1", "ServiceMonitor"},
		// Spellings that no rule of capitals would give.
		{"ec2.services.k8s.aws/v1alpha1", "NATGateway"},
		{"eks.services.k8s.aws/v1alpha1", "Nodegroup"},
		{"iam.cnrm.cloud.google.com/v1beta1", "IAMPolicyMember"},
	} {
		if catalogLayer().lookup(pair) == nil {
			t.Errorf("%s is unknown", pair)
		}
	}
	if count := len(catalogLayer().Kinds()); count < 3000 {
		t.Errorf("only %d pairs", count)
	}
}

func TestCatalogNamesAreSound(t *testing.T) {
	ix := New(Sources{})
	spellings := map[string]string{}
	for _, kind := range catalogLayer().Kinds() {
		if !WellFormed(kind.APIVersion) || ix.IsBuiltInGroup(kind.Group()) {
			t.Errorf("%s is malformed or built in", kind.Pair)
		}
		if kind.Source != "" && (kind.Home == "" || kind.Scope != Namespaced && kind.Scope != ClusterScoped) {
			t.Errorf("%s has home %q and scope %q", kind.Pair, kind.Home, kind.Scope)
		}
		if kind.Kind == strings.ToLower(kind.Kind) && !slices.Contains([]string{"acid.zalan.do", "config.istio.io"}, kind.Group()) {
			t.Errorf("%s has lost its case", kind.Pair)
		}
		folded := kind.Group() + " " + strings.ToLower(kind.Kind)
		if other := spellings[folded]; other != "" && other != kind.Kind {
			t.Errorf("%s is also spelt %s", kind.Pair, other)
		}
		spellings[folded] = kind.Kind
	}
}

func BenchmarkCatalogNames(b *testing.B) {
	for b.Loop() {
		readCatalog()
	}
}

func BenchmarkCatalogFields(b *testing.B) {
	for _, pair := range []Pair{{"cert-manager.io/v1", "Certificate"}, {"argoproj.io/v1alpha1", "Workflow"}} {
		b.Run(pair.Kind, func(b *testing.B) {
			for b.Loop() {
				readHistory(pair).Joined()
			}
		})
	}
}
