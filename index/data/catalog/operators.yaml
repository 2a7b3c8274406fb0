# The operators whose releases the catalogue follows. docs/catalogue.md describes the keys.

- name: actions-runner-controller
  title: Actions Runner Controller
  home: https://github.com/actions/actions-runner-controller
  repository: https://github.com/actions/actions-runner-controller
  licence: Apache-2.0
  tags: [gha-runner-scale-set-]
  oldest: "0.4"
  newest: 0.14.2
  crds: [config/crd/bases]
  charts:
    - name: gha-runner-scale-set-controller
      from: [ghcr.io/actions/actions-runner-controller-charts]

- name: agent-sandbox
  title: Agent Sandbox
  home: https://github.com/kubernetes-sigs/agent-sandbox
  repository: https://github.com/kubernetes-sigs/agent-sandbox
  licence: Apache-2.0
  oldest: "0.1"
  newest: 0.5.6
  crds: [k8s/crds]

- name: amazon-vpc-cni
  title: Amazon VPC CNI
  home: https://github.com/aws/amazon-vpc-cni-k8s
  repository: https://github.com/aws/amazon-vpc-cni-k8s
  licence: Apache-2.0
  oldest: "1.13"
  newest: 1.23.0
  crds: [charts/aws-vpc-cni/crds]
  ignore: [networking.k8s.aws]

- name: amazon-vpc-resource-controller
  title: Amazon VPC Resource Controller
  home: https://github.com/aws/amazon-vpc-resource-controller-k8s
  repository: https://github.com/aws/amazon-vpc-resource-controller-k8s
  licence: Apache-2.0
  oldest: "1.1"
  newest: 1.7.19
  crds: [config/crd/bases]

- name: amd-gpu-operator
  title: AMD GPU Operator
  home: https://github.com/ROCm/gpu-operator
  repository: https://github.com/ROCm/gpu-operator
  licence: Apache-2.0
  oldest: "1.4"
  newest: 1.5.1
  crds: [config/crd/bases]

- name: apisix-ingress-controller
  title: APISIX
  home: https://apisix.apache.org
  repository: https://github.com/apache/apisix-ingress-controller
  licence: Apache-2.0
  tags: ["", v]
  oldest: "1.3"
  newest: 2.2.0
  crds: [config/crd/bases, samples/deploy/crd/v1]

- name: argo-cd
  title: Argo CD
  home: https://argo-cd.readthedocs.io
  repository: https://github.com/argoproj/argo-cd
  licence: Apache-2.0
  oldest: "2.4"
  newest: 3.5.1
  crds: [manifests/crds]
  charts:
    - name: argo-cd
      from: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm]
      numbering: {repository: https://github.com/argoproj/argo-helm, file: charts/argo-cd/Chart.yaml, newest: 10.1.1}

- name: argo-events
  title: Argo Events
  home: https://argoproj.github.io/argo-events
  repository: https://github.com/argoproj/argo-events
  licence: Apache-2.0
  oldest: "1.5"
  newest: 1.9.11
  crds: [manifests/base/crds]

- name: argo-rollouts
  title: Argo Rollouts
  home: https://argoproj.github.io/rollouts
  repository: https://github.com/argoproj/argo-rollouts
  licence: Apache-2.0
  oldest: "1.2"
  newest: 1.9.1
  crds: [manifests/crds]

- name: argo-workflows
  title: Argo Workflows
  home: https://argoproj.github.io/workflows
  repository: https://github.com/argoproj/argo-workflows
  licence: Apache-2.0
  oldest: "3.4"
  newest: 4.1.2
  crds: [manifests/base/crds/full]
  unenforced: true # it installs CRDs without schemas by default
  charts:
    - name: argo-workflows
      from: [argoproj.github.io/argo-helm, ghcr.io/argoproj/argo-helm]
      numbering: {repository: https://github.com/argoproj/argo-helm, file: charts/argo-workflows/Chart.yaml, newest: 1.0.18}

- name: aws-load-balancer-controller
  title: AWS Load Balancer Controller
  home: https://kubernetes-sigs.github.io/aws-load-balancer-controller
  repository: https://github.com/kubernetes-sigs/aws-load-balancer-controller
  licence: Apache-2.0
  oldest: "2.3"
  newest: 3.5.0
  crds: [helm/aws-load-balancer-controller/crds, config/crd/aga/aga-crds.yaml]
  notes: # its guide had users apply these by hand before the chart carried them
    - {apiVersion: gateway.k8s.aws/v1beta1, kinds: [LoadBalancerConfiguration, TargetGroupConfiguration], introduced: "2.13"}
  charts:
    - name: aws-load-balancer-controller
      from: [aws.github.io/eks-charts]
      numbering: {repository: https://github.com/aws/eks-charts, file: stable/aws-load-balancer-controller/Chart.yaml, newest: 3.5.0}

- name: awx-operator
  title: AWX
  home: https://github.com/ansible/awx-operator
  repository: https://github.com/ansible/awx-operator
  licence: Apache-2.0
  tags: [""]
  oldest: "1.0"
  newest: 2.19.1
  crds: [config/crd/bases]

- name: barman-cloud-plugin
  title: Barman Cloud Plugin
  home: https://cloudnative-pg.io/plugin-barman-cloud
  repository: https://github.com/cloudnative-pg/plugin-barman-cloud
  licence: Apache-2.0
  oldest: "0.1"
  newest: 0.14.0
  crds: [config/crd/bases]

- name: calico
  title: Calico
  home: https://www.tigera.io/project-calico
  repository: https://github.com/projectcalico/calico
  licence: Apache-2.0
  oldest: "3.24"
  newest: 3.32.1
  crds: [libcalico-go/config/crd, api/config/crd, manifests/operator-crds.yaml]
  ignore: [policy.networking.k8s.io]
  notes: # Calico's own API server has served this group since 3.20
    - {apiVersion: projectcalico.org/v3, introduced: "3.20"}
    - {apiVersion: projectcalico.org/v3, kinds: [BGPFilter], introduced: "3.26"}
    - {apiVersion: projectcalico.org/v3, kinds: [Tier], introduced: "3.29"}
    - {apiVersion: projectcalico.org/v3, kinds: [StagedGlobalNetworkPolicy, StagedKubernetesNetworkPolicy, StagedNetworkPolicy], introduced: "3.30"}
    - {apiVersion: projectcalico.org/v3, kinds: [IPAMBlock, IPAMHandle], introduced: "3.32"}
  charts:
    - name: tigera-operator
      from: [docs.tigera.io/calico/charts, projectcalico.docs.tigera.io/charts, docs.projectcalico.org/charts]

- name: cert-manager
  title: cert-manager
  home: https://cert-manager.io
  repository: https://github.com/cert-manager/cert-manager
  licence: Apache-2.0
  oldest: "0.10"
  newest: 1.21.1
  crds: [deploy/crds, deploy/manifests/00-crds.yaml]
  manifests: [https://github.com/jetstack/cert-manager]
  notes:
    - {apiVersion: cert-manager.io/v1alpha2, deprecated: "1.4"}
    - {apiVersion: cert-manager.io/v1alpha3, deprecated: "1.4"}
    - {apiVersion: cert-manager.io/v1beta1, deprecated: "1.4"}
    - {apiVersion: acme.cert-manager.io/v1alpha2, deprecated: "1.4"}
    - {apiVersion: acme.cert-manager.io/v1alpha3, deprecated: "1.4"}
    - {apiVersion: acme.cert-manager.io/v1beta1, deprecated: "1.4"}
    - {apiVersion: certmanager.k8s.io/v1alpha1, successor: cert-manager.io/v1}
    - {apiVersion: certmanager.k8s.io/v1alpha1, kinds: [Challenge, Order], successor: acme.cert-manager.io/v1}
  charts:
    - name: cert-manager
      from: [charts.jetstack.io, quay.io/jetstack/charts]

- name: cilium
  title: Cilium
  home: https://cilium.io
  repository: https://github.com/cilium/cilium
  licence: Apache-2.0
  oldest: "1.12"
  newest: 1.20.0
  notes:
    - {apiVersion: cilium.io/v2alpha1, kinds: [CiliumBGPPeeringPolicy], removed: "1.19", successor: cilium.io/v2 CiliumBGPClusterConfig}
    - {apiVersion: cilium.io/v2alpha1, kinds: [CiliumLoadBalancerIPPool], deprecated: "1.19"}
    - {apiVersion: cilium.io/v2alpha1, kinds: [CiliumNodeConfig], removed: "1.20"}
  charts:
    - name: cilium
      from: [helm.cilium.io, quay.io/cilium/charts]

- name: clickhouse-operator
  title: Altinity ClickHouse Operator
  home: https://github.com/Altinity/clickhouse-operator
  repository: https://github.com/Altinity/clickhouse-operator
  licence: Apache-2.0
  tags: [release-]
  oldest: "0.24"
  newest: 0.25.6
  crds: [deploy/helm/clickhouse-operator/crds]
  charts:
    - name: altinity-clickhouse-operator
      from: [helm.altinity.com, docs.altinity.com/clickhouse-operator]

- name: cloudnative-pg
  title: CloudNativePG
  home: https://cloudnative-pg.io
  repository: https://github.com/cloudnative-pg/cloudnative-pg
  licence: Apache-2.0
  oldest: "1.15"
  newest: 1.30.0
  crds: [config/crd/bases]
  charts:
    - name: cloudnative-pg
      from: [cloudnative-pg.github.io/charts, cloudnative-pg.io/charts, ghcr.io/cloudnative-pg/charts]
      numbering: {repository: https://github.com/cloudnative-pg/charts, file: charts/cloudnative-pg/Chart.yaml, newest: 0.29.0}

- name: cockroach-operator
  title: CockroachDB Operator
  home: https://github.com/cockroachdb/cockroach-operator
  repository: https://github.com/cockroachdb/cockroach-operator
  licence: Apache-2.0
  oldest: "2.0"
  newest: 2.18.3
  crds: [config/crd/bases]

- name: crossplane
  title: Crossplane
  home: https://www.crossplane.io
  repository: https://github.com/crossplane/crossplane
  licence: Apache-2.0
  oldest: "1.6"
  newest: 2.3.4
  crds: [cluster/crds]
  charts:
    - name: crossplane
      from: [charts.crossplane.io/stable]

- name: dapr
  title: Dapr
  home: https://dapr.io
  repository: https://github.com/dapr/dapr
  licence: Apache-2.0
  oldest: "1.0"
  newest: 1.18.3
  crds: [charts/dapr/crds]
  charts:
    - name: dapr
      from: [dapr.github.io/helm-charts]

- name: eck-operator
  title: Elastic Cloud on Kubernetes
  home: https://github.com/elastic/cloud-on-k8s
  repository: https://github.com/elastic/cloud-on-k8s
  licence: Elastic-2.0
  tags: [v, ""]
  oldest: "2.0"
  newest: 3.5.0
  crds: [config/crds/v1/all-crds.yaml]
  manifests: [download.elastic.co/downloads/eck/]
  charts:
    - name: eck-operator
      from: [helm.elastic.co]
    - name: eck-operator-crds
      from: [helm.elastic.co]

- name: envoy-gateway
  title: Envoy Gateway
  home: https://gateway.envoyproxy.io
  repository: https://github.com/envoyproxy/gateway
  licence: Apache-2.0
  oldest: "0.4"
  newest: 1.9.0
  crds: [charts/gateway-helm/charts/crds/crds/generated, charts/gateway-helm/crds/generated]
  notes:
    - {apiVersion: config.gateway.envoyproxy.io/v1alpha1, successor: gateway.envoyproxy.io/v1alpha1}
  charts:
    - name: gateway-helm
      from: [docker.io/envoyproxy, registry-1.docker.io/envoyproxy]

- name: external-dns
  title: ExternalDNS
  home: https://kubernetes-sigs.github.io/external-dns
  repository: https://github.com/kubernetes-sigs/external-dns
  licence: Apache-2.0
  oldest: "0.17"
  newest: 0.22.0
  crds: [config/crd/standard]

- name: external-secrets
  title: External Secrets
  home: https://external-secrets.io
  repository: https://github.com/external-secrets/external-secrets
  licence: Apache-2.0
  oldest: "0.3"
  newest: 2.9.0
  crds: [config/crds/bases, deploy/crds/external-secrets.io_*]
  charts:
    - name: external-secrets
      from: [charts.external-secrets.io, ghcr.io/external-secrets/charts]
      revives: {value: crds.unsafeServeV1Beta1, apiVersion: external-secrets.io/v1beta1, since: 1.3.0}

- name: flux
  title: Flux
  home: https://fluxcd.io
  repository: https://github.com/fluxcd/flux2
  licence: Apache-2.0
  oldest: "0.10"
  newest: 2.8.8
  crds: [config/crd/bases]
  pins: manifests/bases
  notes:
    - {apiVersion: image.toolkit.fluxcd.io/v1beta2, removed: "2.9"}
    - {apiVersion: notification.toolkit.fluxcd.io/v1beta2, removed: "2.9"}
  charts:
    - name: flux2
      from: [fluxcd-community.github.io/helm-charts, ghcr.io/fluxcd-community/charts]
      numbering: {repository: https://github.com/fluxcd-community/helm-charts, file: charts/flux2/Chart.yaml, newest: 2.18.3}

- name: gateway-api
  title: Gateway API
  home: https://gateway-api.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/gateway-api
  licence: Apache-2.0
  oldest: "0.5"
  newest: 1.6.1
  crds: [config/crd/standard]

- name: gateway-api-experimental
  title: Gateway API
  home: https://gateway-api.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/gateway-api
  licence: Apache-2.0
  oldest: "0.3"
  newest: 1.6.1
  crds: [config/crd/experimental, config/crd/bases, config/crd/v1alpha1, config/crd/v1alpha2]
  channel: experimental
  notes:
    - {apiVersion: networking.x-k8s.io/v1alpha1, kinds: [Gateway, GatewayClass, HTTPRoute], successor: gateway.networking.k8s.io/v1}

- name: gateway-api-inference-extension
  title: Gateway API Inference Extension
  home: https://gateway-api-inference-extension.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/gateway-api-inference-extension
  licence: Apache-2.0
  oldest: "0.1"
  newest: 1.6.0
  crds: [config/crd/bases]
  ignore: [InferenceObjective, InferenceModelRewrite]
  notes:
    - {apiVersion: inference.networking.x-k8s.io/v1alpha1, kinds: [InferencePool], successor: inference.networking.k8s.io/v1}
    - {apiVersion: inference.networking.x-k8s.io/v1alpha2, kinds: [InferencePool], successor: inference.networking.k8s.io/v1}

- name: google-managed-prometheus
  title: Google Managed Prometheus
  home: https://github.com/GoogleCloudPlatform/prometheus-engine
  repository: https://github.com/GoogleCloudPlatform/prometheus-engine
  licence: Apache-2.0
  oldest: "0.4"
  newest: 0.17.2
  crds: [manifests/setup.yaml]

- name: grafana-operator
  title: Grafana Operator
  home: https://grafana.github.io/grafana-operator
  repository: https://github.com/grafana/grafana-operator
  licence: Apache-2.0
  oldest: "4.0"
  newest: 5.24.0
  crds: [config/crd/bases]
  notes:
    - {apiVersion: integreatly.org/v1alpha1, kinds: [Grafana, GrafanaDashboard, GrafanaFolder], successor: grafana.integreatly.org/v1beta1}
  charts:
    - name: grafana-operator
      from: [grafana.github.io/helm-charts, ghcr.io/grafana/helm-charts]

- name: istio
  title: Istio
  home: https://istio.io
  repository: https://github.com/istio/api
  licence: Apache-2.0
  tags: ["", v]
  oldest: "1.5"
  newest: 1.30.3
  crds: [kubernetes/customresourcedefinitions.gen.yaml]
  manifests: [https://github.com/istio/istio]
  charts:
    - name: base
      from: [istio-release.storage.googleapis.com/charts, gcr.io/istio-release/charts]

- name: jobset
  title: JobSet
  home: https://jobset.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/jobset
  licence: Apache-2.0
  oldest: "0.1"
  newest: 0.12.0
  crds: [config/components/crd/bases]
  ignore: [Configuration]
  unenforced: true # its webhook fills in required fields
  charts:
    - name: jobset
      from: [registry.k8s.io/jobset/charts]

- name: k6-operator
  title: k6 Operator
  home: https://github.com/grafana/k6-operator
  repository: https://github.com/grafana/k6-operator
  licence: Apache-2.0
  oldest: "0.0"
  newest: 1.6.0
  crds: [config/crd/bases]
  notes:
    - {apiVersion: k6.io/v1alpha1, kinds: [K6], successor: k6.io/v1alpha1 TestRun}
  charts:
    - name: k6-operator
      from: [grafana.github.io/helm-charts]
      numbering: {repository: https://github.com/grafana/k6-operator, file: charts/k6-operator/Chart.yaml, newest: 4.6.0}

- name: kagent
  title: kagent
  home: https://kagent.dev
  repository: https://github.com/kagent-dev/kagent
  licence: Apache-2.0
  oldest: "0.2"
  newest: 0.9.12
  crds: [go/api/config/crd/bases, go/config/crd/bases]
  ignore: [MCPServer]
  charts:
    - name: kagent
      from: [ghcr.io/kagent-dev/kagent/helm]
    - name: kagent-crds
      from: [ghcr.io/kagent-dev/kagent/helm]

- name: karpenter
  title: Karpenter
  home: https://karpenter.sh
  repository: https://github.com/aws/karpenter-provider-aws
  licence: Apache-2.0
  oldest: "0.16"
  newest: 1.14.1
  crds: [pkg/apis/crds, charts/karpenter/crds]
  manifests: [https://github.com/aws/karpenter]
  notes:
    - {apiVersion: karpenter.sh/v1alpha5, kinds: [Provisioner], successor: karpenter.sh/v1 NodePool}
    - {apiVersion: karpenter.sh/v1alpha5, kinds: [Machine], successor: karpenter.sh/v1 NodeClaim}
    - {apiVersion: karpenter.k8s.aws/v1alpha1, successor: karpenter.k8s.aws/v1 EC2NodeClass}
  charts:
    - name: karpenter
      from: [public.ecr.aws/karpenter, charts.karpenter.sh]
    - name: karpenter-crd
      from: [public.ecr.aws/karpenter]

- name: keda
  title: KEDA
  home: https://keda.sh
  repository: https://github.com/kedacore/keda
  licence: Apache-2.0
  oldest: "1.5"
  newest: 2.20.2
  crds: [config/crd/bases, deploy/crds/*_crd.yaml]
  notes:
    - {apiVersion: keda.k8s.io/v1alpha1, successor: keda.sh/v1alpha1}
  charts:
    - name: keda
      from: [kedacore.github.io/charts]
      minorOnly: true

- name: keda-http-add-on
  title: KEDA HTTP Add-on
  home: https://github.com/kedacore/http-add-on
  repository: https://github.com/kedacore/http-add-on
  licence: Apache-2.0
  oldest: "0.4"
  newest: 0.15.0
  crds: [config/crd/bases]

- name: keycloak
  title: Keycloak
  home: https://www.keycloak.org
  repository: https://github.com/keycloak/keycloak-k8s-resources
  licence: Apache-2.0
  tags: [""]
  oldest: "18.0"
  newest: 26.0.0
  crds: [kubernetes/*-v1.yml]

- name: knative-eventing
  title: Knative
  home: https://knative.dev
  repository: https://github.com/knative/eventing
  licence: Apache-2.0
  tags: [knative-v]
  oldest: "1.0"
  newest: 1.22.2
  crds: [config/core/resources, config/channels/in-memory-channel/resources]

- name: knative-serving
  title: Knative
  home: https://knative.dev
  repository: https://github.com/knative/serving
  licence: Apache-2.0
  tags: [knative-v]
  oldest: "1.13"
  newest: 1.23.0
  crds: [config/core/300-resources]

- name: kserve
  title: KServe
  home: https://kserve.github.io/website
  repository: https://github.com/kserve/kserve
  licence: Apache-2.0
  oldest: "0.8"
  newest: 0.20.0
  crds: [config/crd/full/serving.*, config/crd/full/*/serving.*, config/crd/serving.*]
  unenforced: true # its webhook fills in required fields
  charts:
    - name: kserve-crd
      from: [ghcr.io/kserve/charts]

- name: kuberay
  title: KubeRay
  home: https://github.com/ray-project/kuberay
  repository: https://github.com/ray-project/kuberay
  licence: Apache-2.0
  oldest: "0.4"
  newest: 1.7.0
  crds: [ray-operator/config/crd/bases]
  charts:
    - name: kuberay-operator
      from: [ray-project.github.io/kuberay-helm]

- name: kubevirt-hco
  title: KubeVirt
  home: https://kubevirt.io
  repository: https://github.com/kubevirt/hyperconverged-cluster-operator
  licence: Apache-2.0
  oldest: "1.8"
  newest: 1.18.1
  crds: [deploy/crds]

- name: kueue
  title: Kueue
  home: https://kueue.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/kueue
  licence: Apache-2.0
  oldest: "0.3"
  newest: 0.19.2
  crds: [config/components/crd/bases]
  charts:
    - name: kueue
      from: [registry.k8s.io/kueue/charts]

- name: kyverno
  title: Kyverno
  home: https://kyverno.io
  repository: https://github.com/kyverno/kyverno
  licence: Apache-2.0
  oldest: "1.6"
  newest: 1.19.0
  crds: [config/crds, definitions/crds]
  charts:
    - name: kyverno
      from: [kyverno.github.io/kyverno, ghcr.io/kyverno/charts]
      numbering: {repository: https://github.com/kyverno/kyverno, file: charts/kyverno/Chart.yaml, newest: 3.9.0}

- name: leaderworkerset
  title: LeaderWorkerSet
  home: https://lws.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/lws
  licence: Apache-2.0
  oldest: "0.1"
  newest: 0.10.0
  crds: [config/crd/bases]
  unenforced: true # its webhook fills in required fields
  charts:
    - name: lws
      from: [registry.k8s.io/lws/charts]

- name: logging-operator
  title: Logging Operator
  home: https://kube-logging.dev
  repository: https://github.com/kube-logging/logging-operator
  licence: Apache-2.0
  tags: [""]
  oldest: "4.0"
  newest: 6.7.0
  crds: [config/crd/bases]

- name: longhorn
  title: Longhorn
  home: https://longhorn.io
  repository: https://github.com/longhorn/longhorn
  licence: Apache-2.0
  oldest: "1.2"
  newest: 1.12.1
  crds: [deploy/longhorn.yaml]
  charts:
    - name: longhorn
      from: [charts.longhorn.io]

- name: mariadb-operator
  title: MariaDB Operator
  home: https://github.com/mariadb-operator/mariadb-operator
  repository: https://github.com/mariadb-operator/mariadb-operator
  licence: MIT
  tags: [v, ""]
  oldest: "0.0"
  newest: 26.6.0
  crds: [config/crd/bases]
  notes:
    - {apiVersion: mariadb.mmontes.io/v1alpha1, successor: k8s.mariadb.com/v1alpha1}

- name: metallb
  title: MetalLB
  home: https://metallb.io
  repository: https://github.com/metallb/metallb
  licence: Apache-2.0
  oldest: "0.13"
  newest: 0.16.1
  crds: [config/crd/bases]
  notes:
    - {apiVersion: metallb.io/v1alpha1, kinds: [AddressPool], successor: metallb.io/v1beta1 IPAddressPool}
    - {apiVersion: metallb.io/v1beta1, kinds: [AddressPool], successor: metallb.io/v1beta1 IPAddressPool}
  charts:
    - name: metallb
      from: [metallb.github.io/metallb, quay.io/metallb/chart]

- name: minio-operator
  title: MinIO Operator
  home: https://github.com/minio/operator
  repository: https://github.com/minio/operator
  licence: AGPL-3.0
  oldest: "4.4"
  newest: 7.1.1
  crds: [resources/base/crds]
  charts:
    - name: operator
      from: [operator.min.io]

- name: multus
  title: Multus
  home: https://github.com/k8snetworkplumbingwg/multus-cni
  repository: https://github.com/k8snetworkplumbingwg/multus-cni
  licence: Apache-2.0
  oldest: "3.9"
  newest: 4.3.0
  crds: [deployments/multus-daemonset.yml]

- name: nack
  title: NATS JetStream Controller
  home: https://github.com/nats-io/nack
  repository: https://github.com/nats-io/nack
  licence: Apache-2.0
  oldest: "0.7"
  newest: 0.22.4
  crds: [deploy/crds.yml]

- name: nginx-ingress
  title: NGINX Ingress Controller
  home: https://github.com/nginx/kubernetes-ingress
  repository: https://github.com/nginx/kubernetes-ingress
  licence: Apache-2.0
  oldest: "2.0"
  newest: 5.5.4
  crds: [config/crd/bases/k8s.nginx.org_*, deployments/common/crds/k8s.nginx.org_*]

- name: node-feature-discovery
  title: Node Feature Discovery
  home: https://kubernetes-sigs.github.io/node-feature-discovery
  repository: https://github.com/kubernetes-sigs/node-feature-discovery
  licence: Apache-2.0
  oldest: "0.10"
  newest: 0.19.0
  crds: [deployment/base/nfd-crds]
  charts:
    - name: node-feature-discovery
      from: [kubernetes-sigs.github.io/node-feature-discovery/charts, registry.k8s.io/nfd/charts]

- name: opentelemetry-operator
  title: OpenTelemetry
  home: https://opentelemetry.io
  repository: https://github.com/open-telemetry/opentelemetry-operator
  licence: Apache-2.0
  oldest: "0.60"
  newest: 0.158.0
  crds: [config/crd/bases]
  charts:
    - name: opentelemetry-operator
      from: [open-telemetry.github.io/opentelemetry-helm-charts, ghcr.io/open-telemetry/opentelemetry-helm-charts]
      numbering: {repository: https://github.com/open-telemetry/opentelemetry-helm-charts, file: charts/opentelemetry-operator/Chart.yaml, newest: 0.122.0}

- name: percona-mongodb-operator
  title: Percona Operator for MongoDB
  home: https://github.com/percona/percona-server-mongodb-operator
  repository: https://github.com/percona/percona-server-mongodb-operator
  licence: Apache-2.0
  oldest: "1.13"
  newest: 1.22.0
  crds: [deploy/crd.yaml]
  charts:
    - name: psmdb-operator
      from: [percona.github.io/percona-helm-charts]
      minorOnly: true

- name: percona-xtradb-operator
  title: Percona Operator for XtraDB Cluster
  home: https://github.com/percona/percona-xtradb-cluster-operator
  repository: https://github.com/percona/percona-xtradb-cluster-operator
  licence: Apache-2.0
  oldest: "1.12"
  newest: 1.19.0
  crds: [deploy/crd.yaml]
  charts:
    - name: pxc-operator
      from: [percona.github.io/percona-helm-charts]
      minorOnly: true

- name: postgres-operator
  title: Zalando Postgres Operator
  home: https://github.com/zalando/postgres-operator
  repository: https://github.com/zalando/postgres-operator
  licence: MIT
  oldest: "1.7"
  newest: 2.0.1
  crds: [charts/postgres-operator/crds]
  charts:
    - name: postgres-operator
      from: [opensource.zalando.com/postgres-operator/charts/postgres-operator]

- name: postgres-operator-crunchy
  title: Crunchy Postgres Operator
  home: https://github.com/CrunchyData/postgres-operator
  repository: https://github.com/CrunchyData/postgres-operator
  licence: Apache-2.0
  oldest: "5.0"
  newest: 6.0.3
  crds: [config/crd/bases]

- name: prometheus-operator
  title: Prometheus Operator
  home: https://prometheus-operator.dev
  repository: https://github.com/prometheus-operator/prometheus-operator
  licence: Apache-2.0
  oldest: "0.50"
  newest: 0.93.0
  crds: [example/prometheus-operator-crd-full, example/prometheus-operator-crd]
  charts:
    - name: kube-prometheus-stack
      from: [prometheus-community.github.io/helm-charts, ghcr.io/prometheus-community/charts]
      numbering: {repository: https://github.com/prometheus-community/helm-charts, file: charts/kube-prometheus-stack/Chart.yaml, newest: 88.5.3}
    - name: prometheus-operator-crds
      from: [prometheus-community.github.io/helm-charts, ghcr.io/prometheus-community/charts]
      numbering: {repository: https://github.com/prometheus-community/helm-charts, file: charts/prometheus-operator-crds/Chart.yaml, newest: 31.0.1}

- name: pulumi-kubernetes-operator
  title: Pulumi Kubernetes Operator
  home: https://github.com/pulumi/pulumi-kubernetes-operator
  repository: https://github.com/pulumi/pulumi-kubernetes-operator
  licence: Apache-2.0
  oldest: "1.0"
  newest: 2.9.0
  crds: [deploy/crds]

- name: rabbitmq-cluster-operator
  title: RabbitMQ Cluster Operator
  home: https://github.com/rabbitmq/cluster-operator
  repository: https://github.com/rabbitmq/cluster-operator
  licence: MPL-2.0
  oldest: "1.10"
  newest: 2.22.3
  crds: [config/crd/bases]

- name: redis-operator
  title: Opstree Redis Operator
  home: https://github.com/OT-CONTAINER-KIT/redis-operator
  repository: https://github.com/OT-CONTAINER-KIT/redis-operator
  licence: Apache-2.0
  oldest: "0.11"
  newest: 0.26.0
  crds: [config/crd/bases]

- name: rook
  title: Rook
  home: https://rook.io
  repository: https://github.com/rook/rook
  licence: Apache-2.0
  oldest: "1.8"
  newest: 1.20.6
  crds: [deploy/examples/crds.yaml]
  charts:
    - name: rook-ceph
      from: [charts.rook.io/release]

- name: sealed-secrets
  title: Sealed Secrets
  home: https://github.com/bitnami-labs/sealed-secrets
  repository: https://github.com/bitnami-labs/sealed-secrets
  licence: Apache-2.0
  oldest: "0.17"
  newest: 0.36.6
  crds: [helm/sealed-secrets/crds]

- name: secrets-store-csi-driver
  title: Secrets Store CSI Driver
  home: https://secrets-store-csi-driver.sigs.k8s.io
  repository: https://github.com/kubernetes-sigs/secrets-store-csi-driver
  licence: Apache-2.0
  oldest: "0.3"
  newest: 1.6.0
  crds: [config/crd/bases]
  charts:
    - name: secrets-store-csi-driver
      from: [kubernetes-sigs.github.io/secrets-store-csi-driver/charts]

- name: strimzi
  title: Strimzi
  home: https://strimzi.io
  repository: https://github.com/strimzi/strimzi-kafka-operator
  licence: Apache-2.0
  tags: [""]
  oldest: "0.22"
  newest: 1.2.0
  crds: [packaging/install/cluster-operator/*-Crd-*]
  notes:
    - {apiVersion: kafka.strimzi.io/v1alpha1, kinds: [Kafka, KafkaConnect, KafkaConnectS2I, KafkaMirrorMaker, KafkaTopic, KafkaUser], deprecated: "0.12"}
    - {apiVersion: kafka.strimzi.io/v1beta2, deprecated: "0.49"}
    - {apiVersion: kafka.strimzi.io/v1beta2, kinds: [KafkaConnectS2I], deprecated: "0.22"}
    - {apiVersion: kafka.strimzi.io/v1beta2, kinds: [KafkaMirrorMaker], deprecated: "0.26"}
  charts:
    - name: strimzi-kafka-operator
      from: [strimzi.io/charts, quay.io/strimzi-helm]

- name: system-upgrade-controller
  title: System Upgrade Controller
  home: https://github.com/rancher/system-upgrade-controller
  repository: https://github.com/rancher/system-upgrade-controller
  licence: Apache-2.0
  oldest: "0.16"
  newest: 0.20.1
  crds: [pkg/crds/yaml/generated]

- name: tailscale
  title: Tailscale
  home: https://tailscale.com
  repository: https://github.com/tailscale/tailscale
  licence: BSD-3-Clause
  oldest: "1.58"
  newest: 1.102.3
  crds: [cmd/k8s-operator/deploy/crds]
  charts:
    - name: tailscale-operator
      from: [pkgs.tailscale.com/helmcharts]

- name: tekton
  title: Tekton
  home: https://tekton.dev
  repository: https://github.com/tektoncd/pipeline
  licence: Apache-2.0
  oldest: "0.58"
  newest: 1.15.0
  crds: [config/300-crds]
  unenforced: true # its webhook fills in required fields
  manifests: [storage.googleapis.com/tekton-releases/pipeline/previous/]

- name: temporal-worker-controller
  title: Temporal Worker Controller
  home: https://github.com/temporalio/temporal-worker-controller
  repository: https://github.com/temporalio/temporal-worker-controller
  licence: MIT
  oldest: "1.0"
  newest: 1.8.1
  crds: [helm/temporal-worker-controller-crds/templates, helm/temporal-worker-controller/crds, helm/temporal-worker-controller/templates/crds]
  notes:
    - {apiVersion: temporal.io/v1alpha1, kinds: [TemporalConnection], successor: temporal.io/v1alpha1 Connection}
    - {apiVersion: temporal.io/v1alpha1, kinds: [TemporalWorkerDeployment], successor: temporal.io/v1alpha1 WorkerDeployment}

- name: tetragon
  title: Tetragon
  home: https://tetragon.io
  repository: https://github.com/cilium/tetragon
  licence: Apache-2.0
  oldest: "1.1"
  newest: 1.7.0
  crds: [install/kubernetes/tetragon/crds-yaml]
  charts:
    - name: tetragon
      from: [helm.cilium.io]

- name: toolhive
  title: ToolHive
  home: https://github.com/stacklok/toolhive
  repository: https://github.com/stacklok/toolhive
  licence: Apache-2.0
  oldest: "0.7"
  newest: 0.44.0
  crds: [deploy/charts/operator-crds/files/crds]

- name: traefik
  title: Traefik
  home: https://traefik.io
  repository: https://github.com/traefik/traefik
  licence: MIT
  oldest: "2.5"
  newest: 3.7.9
  crds: [docs/content/reference/dynamic-configuration/kubernetes-crd-definition-v1.yml, docs/content/reference/dynamic-configuration/traefik.containo.us_*]
  notes:
    - {apiVersion: traefik.containo.us/v1alpha1, deprecated: "2.10", removed: "3.0", successor: traefik.io/v1alpha1}
    - {apiVersion: traefik.io/v1alpha1, kinds: [ServersTransportTCP], introduced: "2.10"} # the chart had its CRD early
  charts:
    - name: traefik
      from: [traefik.github.io/charts, helm.traefik.io/traefik, ghcr.io/traefik/helm]
      numbering: {repository: https://github.com/traefik/traefik-helm-chart, file: traefik/Chart.yaml, newest: 41.3.0}

- name: trust-manager
  title: trust-manager
  home: https://cert-manager.io/docs/trust/trust-manager
  repository: https://github.com/cert-manager/trust-manager
  licence: Apache-2.0
  oldest: "0.15"
  newest: 0.24.0
  crds: [deploy/crds]
  charts:
    - name: trust-manager
      from: [charts.jetstack.io, quay.io/jetstack/charts]

- name: vault-secrets-operator
  title: Vault Secrets Operator
  home: https://github.com/hashicorp/vault-secrets-operator
  repository: https://github.com/hashicorp/vault-secrets-operator
  licence: BUSL-1.1
  oldest: "0.1"
  newest: 1.4.1
  crds: [config/crd/bases]
  charts:
    - name: vault-secrets-operator
      from: [helm.releases.hashicorp.com]

- name: velero
  title: Velero
  home: https://velero.io
  repository: https://github.com/vmware-tanzu/velero
  licence: Apache-2.0
  oldest: "1.8"
  newest: 1.18.1
  crds: [config/crd/*/bases]
  charts:
    - name: velero
      from: [vmware-tanzu.github.io/helm-charts]
      numbering: {repository: https://github.com/vmware-tanzu/helm-charts, file: charts/velero/Chart.yaml, newest: 12.1.0}

- name: vertical-pod-autoscaler
  title: Vertical Pod Autoscaler
  home: https://github.com/kubernetes/autoscaler/tree/master/vertical-pod-autoscaler
  repository: https://github.com/kubernetes/autoscaler
  licence: Apache-2.0
  tags: [vertical-pod-autoscaler/v, vertical-pod-autoscaler-]
  oldest: "0.10"
  newest: 1.7.1
  crds: [vertical-pod-autoscaler/deploy/vpa-v1-crd-gen.yaml]

- name: victoriametrics-operator
  title: VictoriaMetrics Operator
  home: https://github.com/VictoriaMetrics/operator
  repository: https://github.com/VictoriaMetrics/operator
  licence: Apache-2.0
  oldest: "0.69"
  newest: 0.74.1
  crds: [config/crd/overlay/crd.descriptionless.yaml]

- name: volume-snapshots
  title: Volume Snapshots
  home: https://github.com/kubernetes-csi/external-snapshotter
  repository: https://github.com/kubernetes-csi/external-snapshotter
  licence: Apache-2.0
  oldest: "3.0"
  newest: 8.6.0
  crds: [client/config/crd]
