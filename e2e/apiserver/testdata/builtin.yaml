# Manifests that the server accepts: at least one of every kind that it can create but Binding, and more where
# one field decides how others are validated. See readSamples for the two shorthands.

# Workloads
- apiVersion: v1
  kind: Pod
  metadata:
    name: sample
    labels: &labels {app: shop}
    annotations: {example.com/owner: storefront}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: 0b7c1f0e-5d0a-4c55-9f43-6a1f2b3c4d5e}]
  spec:
    restartPolicy: OnFailure
    dnsPolicy: ClusterFirst
    os: {name: linux}
    hostAliases: [{ip: 192.0.2.7, hostnames: [db.example.com]}]
    readinessGates: [{conditionType: example.com/warm}]
    securityContext:
      fsGroup: 2000
      fsGroupChangePolicy: OnRootMismatch
      seccompProfile: {type: RuntimeDefault}
      sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]
    tolerations: &tolerations [{key: dedicated, operator: Equal, value: shop, effect: NoSchedule}, {operator: Exists}]
    topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: &selector {matchLabels: *labels}}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: &nodes
          nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]}]
        preferredDuringSchedulingIgnoredDuringExecution: [{weight: 10, preference: {matchExpressions: [{key: ssd, operator: Exists}]}}]
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 50
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector: &expression {matchExpressions: [{key: app, operator: In, values: [shop]}]}
    initContainers: [{name: proxy, image: proxy, restartPolicy: Always}]
    containers:
      - &web
        name: web
        image: shop
        imagePullPolicy: IfNotPresent
        args: [--port, "8080"]
        ports: [{name: http, containerPort: 8080, protocol: TCP}]
        env:
          - {name: MODE, value: live}
          - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          - {name: TOKEN, valueFrom: {secretKeyRef: {name: shop, key: token}}}
        resources: {requests: {cpu: 0.5, memory: 64Mi}, limits: {cpu: 1, memory: 128Mi}}
        readinessProbe: {httpGet: {path: /ready, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: "1"}]}}
        livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 20}
      - name: worker
        image: shop
        envFrom: [{configMapRef: {name: shop}}]
        startupProbe: {grpc: {port: 9000}}
        lifecycle: {preStop: {sleep: {seconds: 5}}}
        resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
        securityContext: {runAsNonRoot: true, capabilities: {drop: [ALL]}, appArmorProfile: {type: RuntimeDefault}}
        volumeMounts: [{name: cache, mountPath: /cache, mountPropagation: None}]
    volumes: [{name: cache, emptyDir: {medium: Memory, sizeLimit: 1Gi}}]
- apiVersion: v1
  kind: Pod
  spec: &plain
    containers: [{name: web, image: shop}]
- apiVersion: v1
  kind: PodTemplate
  template: &template
    metadata: {labels: *labels}
    spec: *plain
- {apiVersion: v1, kind: ReplicationController, spec: {replicas: 2, selector: *labels, template: *template}}
- {apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 2, selector: *expression, template: *template}}
- apiVersion: apps/v1
  kind: Deployment
  spec:
    replicas: 3
    selector: *selector
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
    template: {metadata: {labels: *labels}, spec: {containers: [*web]}}
- apiVersion: apps/v1
  kind: DaemonSet
  spec:
    selector: *selector
    updateStrategy: {type: OnDelete}
    template:
      metadata: {labels: *labels}
      spec:
        <<: *plain
        tolerations: *tolerations
        volumes: [{name: logs, hostPath: {path: /var/log, type: Directory}}]
- apiVersion: apps/v1
  kind: StatefulSet
  spec:
    serviceName: shop
    selector: *selector
    podManagementPolicy: Parallel
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
    template: *template
    volumeClaimTemplates:
      - metadata: {name: data}
        spec: &claim {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}
- {apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: {anything: [1, two]}}
- apiVersion: batch/v1
  kind: Job
  spec:
    completions: 2
    completionMode: Indexed
    successPolicy: {rules: [{succeededCount: 1}]}
    podFailurePolicy:
      rules:
        - {action: FailJob, onExitCodes: {operator: In, values: [42]}}
        - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
    template: &once {spec: {<<: *plain, restartPolicy: Never}}
- apiVersion: batch/v1
  kind: CronJob
  spec: {schedule: "0 3 * * *", concurrencyPolicy: Forbid, jobTemplate: {spec: {backoffLimit: 2, template: *once}}}
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  spec: {scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: shop}, maxReplicas: 5}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec:
    scaleTargetRef: *target
    minReplicas: 2
    maxReplicas: 5
    behavior: {scaleDown: {selectPolicy: Min, policies: [{type: Percent, value: 10, periodSeconds: 60}]}}
    metrics:
      - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
      - {type: ContainerResource, containerResource: {name: memory, container: web, target: &average {type: AverageValue, averageValue: 1k}}}
      - {type: Pods, pods: {metric: {name: requests}, target: *average}}
      - {type: External, external: {metric: {name: queue, selector: *selector}, target: *average}}
      - {type: Object, object: {metric: {name: hits}, describedObject: *target, target: {type: Value, value: 10}}}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 50%, selector: *expression, unhealthyPodEvictionPolicy: AlwaysAllow}}

# Configuration and the cluster itself
- {apiVersion: v1, kind: ConfigMap, data: {app.ini: "[main]\nname = \"café\"\n", log_level: debug}, binaryData: {icon: aWNvbg==}}
- {apiVersion: v1, kind: Secret, type: Opaque, stringData: {word: example}, data: {other: ZXhhbXBsZQ==}}
- {apiVersion: v1, kind: ServiceAccount, automountServiceAccountToken: false, imagePullSecrets: [{name: images}]}
- {apiVersion: v1, kind: Namespace, spec: {finalizers: [kubernetes]}}
- {apiVersion: v1, kind: Node, spec: {unschedulable: true, taints: [{key: dedicated, value: shop, effect: NoSchedule}]}}
- {apiVersion: v1, kind: LimitRange, spec: {limits: [{type: Container, default: {cpu: 500m}, max: {cpu: 2}}]}}
- {apiVersion: v1, kind: ResourceQuota, spec: {hard: {pods: 10, requests.cpu: "4"}, scopes: [NotTerminating]}}
- apiVersion: v1
  kind: ResourceQuota
  spec: {hard: {pods: 10}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}
- {apiVersion: v1, kind: Event, involvedObject: &pod {kind: Pod, name: shop, namespace: default}, reason: Started, type: Normal}
- apiVersion: events.k8s.io/v1
  kind: Event
  eventTime: &moment "2025-01-02T03:04:05.000000Z"
  series: {count: 2, lastObservedTime: *moment}
  regarding: *pod
  type: Normal
  reason: Started
  action: Start
  reportingController: example.com/shop
  reportingInstance: one
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1000, preemptionPolicy: Never}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: sandbox, overhead: {podFixed: {cpu: 250m}}, scheduling: {tolerations: *tolerations}}
- {apiVersion: coordination.k8s.io/v1, kind: Lease, spec: {holderIdentity: one, leaseDurationSeconds: 15, renewTime: *moment}}
- apiVersion: [coordination.k8s.io/v1alpha2, coordination.k8s.io/v1beta1]
  kind: LeaseCandidate
  spec: {leaseName: shop, binaryVersion: 1.34.0, emulationVersion: 1.34.0, strategy: OldestEmulationVersion}
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  spec:
    signerName: example.com/shop
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQU93cWppTEtuQTk2YXBzRgpuNGRDMjRrVE9IY1pCTmtLb0tXbVdxYVovaitGb0FBd0JRWURLMlZ3QTBFQTZOVi81ZFpPaW82bkF2K2ZJVHVFCnBTVUljL0dpdEhVR2tvZXNDK1J1bDdaa2VQcU1MWVpPWVFYQitmVnlKR1ZTdC8vOWhxQnhRcmtINjFDa0E2T20KQ1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K

# Networking
- apiVersion: v1
  kind: Service
  spec:
    type: ClusterIP
    selector: *labels
    sessionAffinity: ClientIP
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Local
    ports: &ports [{name: http, port: 80, targetPort: http, protocol: TCP}, {name: dns, port: 53, targetPort: 5353, protocol: UDP}]
- {apiVersion: v1, kind: Service, spec: {type: LoadBalancer, externalTrafficPolicy: Local, selector: *labels, ports: *ports}}
- {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: db.example.com}}
- {apiVersion: v1, kind: Service, spec: {clusterIP: None}}
- {apiVersion: v1, kind: Endpoints, subsets: [{addresses: [{ip: 192.0.2.8}], ports: [{port: 80, protocol: TCP}]}]}
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  addressType: IPv4
  endpoints: [{addresses: [192.0.2.8], conditions: {ready: true}, hints: {forZones: [{name: north}]}}]
  ports: [{name: http, port: 80, protocol: TCP}]
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    ingressClassName: public
    tls: [{hosts: [shop.example.com], secretName: shop}]
    rules:
      - host: shop.example.com
        http:
          paths:
            - {path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}
            - {path: /static, pathType: Exact, backend: {resource: &bucket {apiGroup: example.com, kind: Bucket, name: static}}}
- {apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/ingress, parameters: *bucket}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec:
    podSelector: *selector
    policyTypes: [Ingress, Egress]
    ingress: [{from: [{namespaceSelector: *expression}], ports: [{port: http, protocol: TCP}]}]
    egress: [{to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/28]}}], ports: [{port: 8000, endPort: 8080}]}]
- apiVersion: [networking.k8s.io/v1, networking.k8s.io/v1beta1]
  kind: IPAddress
  metadata: {name: 192.0.2.9}
  spec: {parentRef: {group: "", resource: services, namespace: default, name: shop}}
- {apiVersion: [networking.k8s.io/v1, networking.k8s.io/v1beta1], kind: ServiceCIDR, spec: {cidrs: [192.0.2.0/24]}}

# Storage
- {apiVersion: v1, kind: PersistentVolumeClaim, spec: {<<: *claim, storageClassName: fast, selector: *expression}}
- {apiVersion: v1, kind: PersistentVolumeClaim, spec: {<<: *claim, dataSourceRef: {kind: PersistentVolumeClaim, name: old, namespace: other}}}
- apiVersion: v1
  kind: PersistentVolume
  spec:
    <<: &volume {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain}
    csi: &csi {driver: disks.example.com, volumeHandle: one, volumeAttributes: {disk_type: ssd}}
- {apiVersion: v1, kind: PersistentVolume, spec: {<<: *volume, local: {path: /mnt/disk}, nodeAffinity: {required: *nodes}}}
- {apiVersion: v1, kind: PersistentVolume, spec: {<<: *volume, nfs: {server: files.example.com, path: /shop}}}
- {apiVersion: v1, kind: PersistentVolume, spec: {<<: *volume, iscsi: {targetPortal: 192.0.2.3, iqn: "iqn.2025-01.com.example:disk", lun: 1}}}
- {apiVersion: v1, kind: PersistentVolume, spec: {<<: *volume, azureFile: {secretName: files, shareName: shop}}}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  provisioner: disks.example.com
  reclaimPolicy: Delete
  volumeBindingMode: WaitForFirstConsumer
  parameters: {type: ssd}
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [north]}]}]
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  spec: {attachRequired: false, fsGroupPolicy: File, volumeLifecycleModes: [Persistent], tokenRequests: [{audience: disks}]}
- {apiVersion: storage.k8s.io/v1, kind: CSINode, spec: {drivers: [{name: disks.example.com, nodeID: one}]}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: fast, capacity: 10Gi, nodeTopology: *expression}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, spec: {attacher: disks.example.com, nodeName: one, source: {persistentVolumeName: shop}}}
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  spec: {attacher: disks.example.com, nodeName: one, source: {inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: *csi}}}
- apiVersion: [storage.k8s.io/v1, storage.k8s.io/v1alpha1, storage.k8s.io/v1beta1]
  kind: VolumeAttributesClass
  driverName: disks.example.com
  parameters: {iops: "3000"}

# Devices
- apiVersion: &devices [resource.k8s.io/v1, resource.k8s.io/v1beta1, resource.k8s.io/v1beta2]
  kind: DeviceClass
  spec:
    selectors: [{cel: {expression: device.driver == "gpu.example.com"}}]
    config: [{opaque: {driver: gpu.example.com, parameters: {sharing: true}}}]
- apiVersion: &exact [resource.k8s.io/v1, resource.k8s.io/v1beta2]
  kind: ResourceClaim
  spec: &request {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}
- {apiVersion: *exact, kind: ResourceClaimTemplate, spec: {spec: *request}}
- apiVersion: resource.k8s.io/v1beta1
  kind: ResourceClaim
  spec: &flatRequest {devices: {requests: [{name: gpu, deviceClassName: gpu}, {name: any, firstAvailable: [{name: big, deviceClassName: gpu}]}]}}
- {apiVersion: resource.k8s.io/v1beta1, kind: ResourceClaimTemplate, spec: {spec: *flatRequest}}
- apiVersion: *exact
  kind: ResourceSlice
  spec:
    <<: &slice {driver: gpu.example.com, nodeName: one, pool: {name: one, generation: 1, resourceSliceCount: 1}}
    devices: [{name: gpu-0, attributes: {model: {string: large}}, capacity: {memory: {value: 16Gi}}}]
- {apiVersion: resource.k8s.io/v1beta1, kind: ResourceSlice, spec: {<<: *slice, devices: [{name: gpu-0, basic: {capacity: {memory: {value: 16Gi}}}}]}}
- {apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule, spec: {taint: {key: example.com/hot, effect: NoSchedule}}}

# Access
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  rules: [{apiGroups: [""], resources: [pods], verbs: [get, list], resourceNames: [shop]}]
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{nonResourceURLs: [/metrics], verbs: [get]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, aggregationRule: {clusterRoleSelectors: [*expression]}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects: &subjects [{kind: ServiceAccount, name: shop, namespace: default}, {apiGroup: rbac.authorization.k8s.io, kind: Group, name: staff}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  subjects: *subjects
- {apiVersion: authentication.k8s.io/v1, kind: TokenReview, metadata: {}, spec: {token: example}}
- {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview, metadata: {}}
- {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, metadata: {}, spec: {user: guest, resourceAttributes: &access {namespace: default, verb: get, resource: pods}}}
- {apiVersion: authorization.k8s.io/v1, kind: LocalSubjectAccessReview, metadata: {}, spec: {user: guest, resourceAttributes: *access}}
- {apiVersion: authorization.k8s.io/v1, kind: SelfSubjectAccessReview, metadata: {}, spec: {resourceAttributes: *access}}
- {apiVersion: authorization.k8s.io/v1, kind: SelfSubjectRulesReview, metadata: {}, spec: {namespace: default}}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  spec:
    priorityLevelConfiguration: {name: workload-low}
    distinguisherMethod: {type: ByUser}
    rules:
      - subjects:
          - {kind: Group, group: {name: staff}}
          - {kind: User, user: {name: guest}}
          - {kind: ServiceAccount, serviceAccount: {name: shop, namespace: default}}
        resourceRules: [{verbs: [list], apiGroups: [""], resources: [pods], namespaces: ["*"]}]
        nonResourceRules: [{verbs: [get], nonResourceURLs: [/healthz]}]
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  spec: {type: Limited, limited: {nominalConcurrencyShares: 5, limitResponse: {type: Reject}}}

# Extending the API. A dry run stores none of these, so the server calls none of them.
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  webhooks:
    - &webhook
      name: check.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Ignore
      matchPolicy: Equivalent
      clientConfig: &client {service: &service {name: hooks, namespace: default, port: 443}}
      rules: &rules [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE], scope: Namespaced}]
      matchConditions: [{name: named, expression: has(object.metadata.name)}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, webhooks: [{<<: *webhook, reinvocationPolicy: IfNeeded}]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  spec:
    failurePolicy: Fail
    matchConstraints: &match {resourceRules: *rules, matchPolicy: Exact}
    variables: [{name: limit, expression: "5"}]
    validations: [{expression: object.spec.replicas < 5, reason: Invalid}]
    auditAnnotations: [{key: seen, valueExpression: "'yes'"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  spec: {policyName: replicas, validationActions: [Deny], paramRef: &parameter {name: limits, parameterNotFoundAction: Allow}}
- apiVersion: &mutating [admissionregistration.k8s.io/v1alpha1, admissionregistration.k8s.io/v1beta1]
  kind: MutatingAdmissionPolicy
  spec:
    failurePolicy: Fail
    reinvocationPolicy: Never
    matchConstraints: *match
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{}"}}]
- {apiVersion: *mutating, kind: MutatingAdmissionPolicyBinding, spec: {policyName: defaults, paramRef: *parameter}}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.reports.example.com}
  spec: {group: reports.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10, service: *service}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: tills.shop.example.com}
  spec:
    group: shop.example.com
    scope: Namespaced
    names: {kind: Till, plural: tills, shortNames: [tl]}
    conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: *client}}
    versions:
      - name: v1
        served: true
        storage: true
        subresources: {status: {}, scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}
        additionalPrinterColumns: [{name: Count, type: integer, jsonPath: .spec.count}]
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-validations: [{rule: has(self.spec), reason: FieldValueRequired}]
            properties:
              spec:
                type: object
                properties:
                  count: {type: integer, minimum: 0, default: 1}
                  drawers: {type: array, items: {type: string, enum: [coins, notes]}}
      - {name: v1beta1, served: false, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
- {apiVersion: internal.apiserver.k8s.io/v1alpha1, kind: StorageVersion, metadata: {name: apps.deployments}, spec: {}}
