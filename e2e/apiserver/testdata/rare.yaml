# Pairs for TestRareRules: an object that the server accepts, and then one like it that it refuses.

- {apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/enforce: restricted}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/enforce: Restricted}}}

- {apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/warn-version: v1.30}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/warn-version: "1.30"}}}

- apiVersion: v1
  kind: Service
  metadata: {name: a, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8, 11.0.0.0/8"}}
  spec: {type: LoadBalancer, ports: [{port: 80}]}
- apiVersion: v1
  kind: Service
  metadata: {name: a, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.1"}}
  spec: {type: LoadBalancer, ports: [{port: 80}]}

- apiVersion: v1
  kind: PodTemplate
  metadata: {name: a}
  template: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: "-5"}}, spec: {containers: [{name: a, image: a}]}}
- apiVersion: v1
  kind: PodTemplate
  metadata: {name: a}
  template: {metadata: {annotations: {controller.kubernetes.io/pod-deletion-cost: "high"}}, spec: {containers: [{name: a, image: a}]}}

- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    serviceName: a
    selector: {matchLabels: {a: b}}
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    serviceName: a
    selector: {matchLabels: {a: b}}
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates: [{metadata: {name: My_Data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]

- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    serviceName: a
    selector: {matchLabels: {a: b}}
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates: [{metadata: {name: data, labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    serviceName: a
    selector: {matchLabels: {a: b}}
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates: [{metadata: {labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]

- apiVersion: batch/v1
  kind: Job
  metadata: {name: a}
  spec: {template: {metadata: {labels: {job-name: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: a}
  spec: {template: {metadata: {labels: {job-name: b}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}

- apiVersion: batch/v1
  kind: Job
  metadata: {name: a.b}
  spec: {completionMode: NonIndexed, completions: 2, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: a.b}
  spec: {completionMode: Indexed, completions: 2, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}

- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.example.com}
  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: b}}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: metrics}
  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: b}}

- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.example.com}
  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: b}, insecureSkipTLSVerify: true}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.example.com}
  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: b}, insecureSkipTLSVerify: true, caBundle: YQ==}

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: lamps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: lamps, kind: Lamp}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}, additionalPrinterColumns: [{name: a, type: string, jsonPath: .spec.a}]}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: lamps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: lamps, kind: Lamp}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}, additionalPrinterColumns: [{name: a, type: string, jsonPath: spec.a}]}]

- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: lamps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: lamps, kind: Lamp}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    conversion: {strategy: None}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: lamps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: lamps, kind: Lamp}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    conversion: {strategy: Webhook}

- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: a}
  spec: {policyName: a, validationActions: [Deny, Audit]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: a}
  spec: {policyName: a, validationActions: [Deny, Warn]}
