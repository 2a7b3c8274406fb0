# Valid objects of the commonly used kinds, for TestValidation. A server that lacks a field is sent the object without it.
# Those that are named "recent-…" use what older servers refuse, and are tried only where they are accepted.
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    labels: {app.kubernetes.io/name: web, tier: edge}
    annotations: {example.com/owner: Team Web}
    finalizers: [example.com/cleanup]
  spec:
    replicas: 3
    minReadySeconds: 10
    progressDeadlineSeconds: 300
    revisionHistoryLimit: 5
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
    selector:
      matchLabels: {app: web}
      matchExpressions: [{key: tier, operator: In, values: [edge, core]}]
    template:
      metadata: {labels: {app: web, tier: edge}, annotations: {prometheus.io/scrape: "true"}}
      spec:
        serviceAccountName: web
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        imagePullSecrets: [{name: registry}]
        initContainers:
          - {name: migrate, image: web:1, command: [migrate], volumeMounts: [{name: cache, mountPath: /cache}]}
        containers:
          - name: web
            image: web:1
            imagePullPolicy: IfNotPresent
            ports: [{name: http, containerPort: 8080, protocol: TCP}, {name: metrics, containerPort: 9090}]
            env:
              - {name: MODE, value: production}
              - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
              - {name: TIER, valueFrom: {fieldRef: {fieldPath: "metadata.labels['tier']"}}}
              - {name: CORES, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
              - {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token}}}
              - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: log.level, optional: true}}}
            envFrom: [{configMapRef: {name: settings}, prefix: APP_}, {secretRef: {name: login}}]
            resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: "1", memory: 512Mi}}
            livenessProbe: {httpGet: {path: /live, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}, successThreshold: 1}
            readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 5, periodSeconds: 10, successThreshold: 2}
            startupProbe: {exec: {command: [ready]}, failureThreshold: 30, timeoutSeconds: 2}
            lifecycle: {preStop: {exec: {command: [drain]}}}
            volumeMounts:
              - {name: cache, mountPath: /cache}
              - {name: settings, mountPath: /etc/web/web.conf, subPath: web.conf, readOnly: true}
          - {name: proxy, image: proxy:2, terminationMessagePolicy: FallbackToLogsOnError}
        volumes:
          - {name: cache, emptyDir: {sizeLimit: 1Gi}}
          - {name: settings, configMap: {name: settings, defaultMode: 420, items: [{key: web.conf, path: web.conf, mode: 256}]}}
- apiVersion: apps/v1
  kind: Deployment
  spec:
    strategy: {type: Recreate}
    selector: {matchLabels: {app: placed}}
    template:
      metadata: {labels: {app: placed}}
      spec:
        priorityClassName: high
        nodeSelector: {kubernetes.io/os: linux}
        hostname: placed
        subdomain: pool
        dnsPolicy: None
        dnsConfig: {nameservers: [10.0.0.10], searches: [svc.cluster.local], options: [{name: ndots, value: "2"}]}
        hostAliases: [{ip: 10.1.2.3, hostnames: [db.internal]}]
        readinessGates: [{conditionType: example.com/registered}]
        tolerations:
          - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
          - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}, {key: spot, operator: DoesNotExist}]
                - matchFields: [{key: metadata.name, operator: In, values: [node-1]}]
            preferredDuringSchedulingIgnoredDuringExecution:
              - {weight: 10, preference: {matchExpressions: [{key: cores, operator: Gt, values: ["8"]}]}}
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - {topologyKey: topology.kubernetes.io/zone, namespaces: [data], labelSelector: {matchLabels: {app: db}}}
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}
        topologySpreadConstraints:
          - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2, labelSelector: {matchLabels: {app: placed}}}
        securityContext:
          runAsUser: 1000
          runAsNonRoot: true
          fsGroup: 2000
          supplementalGroups: [3000]
          seccompProfile: {type: RuntimeDefault}
          sysctls: [{name: net.core.somaxconn, value: "1024"}]
        containers:
          - name: placed
            image: placed:1
            resources: {requests: {nvidia.com/gpu: "1"}, limits: {nvidia.com/gpu: "1", ephemeral-storage: 1Gi}}
            securityContext:
              allowPrivilegeEscalation: false
              privileged: false
              runAsGroup: 1000
              capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
              seccompProfile: {type: Localhost, localhostProfile: profiles/placed.json}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: recent-sidecar}
  spec:
    selector: {matchLabels: {app: meshed}}
    template:
      metadata: {labels: {app: meshed}}
      spec:
        os: {name: linux}
        schedulingGates: [{name: example.com/quota}]
        initContainers:
          - {name: mesh, image: mesh:1, restartPolicy: Always, readinessProbe: {grpc: {port: 15021}}}
        containers:
          - name: meshed
            image: meshed:1
            lifecycle: {preStop: {sleep: {seconds: 5}}}
            resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
            securityContext: {appArmorProfile: {type: RuntimeDefault}}
            volumeMounts: [{name: scratch, mountPath: /scratch}]
        volumes:
          - name: scratch
            ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}}}
- apiVersion: apps/v1
  kind: DaemonSet
  spec:
    updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
    selector: {matchLabels: {app: agent}}
    template:
      metadata: {labels: {app: agent}}
      spec:
        hostNetwork: true
        hostPID: true
        dnsPolicy: ClusterFirstWithHostNet
        tolerations: [{operator: Exists}]
        containers:
          - name: agent
            image: agent:1
            ports: [{containerPort: 9100, hostPort: 9100}, {containerPort: 8125, hostPort: 8125, protocol: UDP}]
            securityContext: {privileged: true}
            volumeMounts: [{name: root, mountPath: /host, mountPropagation: Bidirectional}, {name: info, mountPath: /info}]
        volumes:
          - {name: root, hostPath: {path: /var/lib, type: Directory}}
          - {name: share, nfs: {server: files.internal, path: /export}}
          - {name: certs, secret: {secretName: certs, defaultMode: 256}}
          - {name: store, csi: {driver: secrets-store.csi.k8s.io, nodePublishSecretRef: {name: store}}}
          - name: info
            downwardAPI:
              items:
                - {path: labels, fieldRef: {fieldPath: metadata.labels}}
                - {path: memory, resourceFieldRef: {containerName: agent, resource: limits.memory, divisor: 1Mi}}
          - name: all
            projected:
              sources:
                - serviceAccountToken: {path: token, expirationSeconds: 3600}
                - configMap: {name: roots, items: [{key: ca.crt, path: ca.crt}]}
                - secret: {name: login}
- apiVersion: apps/v1
  kind: StatefulSet
  spec:
    serviceName: db
    replicas: 3
    podManagementPolicy: Parallel
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
    selector: {matchLabels: {app: db}}
    template:
      metadata: {labels: {app: db}}
      spec:
        containers:
          - name: db
            image: db:16
            ports: [{name: sql, containerPort: 5432}]
            volumeMounts: [{name: data, mountPath: /data}, {name: backups, mountPath: /backups}]
        volumes: [{name: backups, persistentVolumeClaim: {claimName: backups}}]
    volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
- apiVersion: apps/v1
  kind: ReplicaSet
  spec:
    replicas: 1
    selector: {matchLabels: {app: lone}}
    template: {metadata: {labels: {app: lone}}, spec: {containers: [{name: lone, image: lone:1}]}}
- apiVersion: v1
  kind: Pod
  spec:
    restartPolicy: Never
    activeDeadlineSeconds: 600
    nodeName: node-1
    shareProcessNamespace: true
    containers:
      - {name: debug, image: debug:1, volumeDevices: [{name: disk, devicePath: /dev/disk}]}
    volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
- apiVersion: batch/v1
  kind: Job
  spec:
    backoffLimit: 3
    completions: 4
    parallelism: 2
    activeDeadlineSeconds: 600
    ttlSecondsAfterFinished: 60
    template:
      spec: {restartPolicy: OnFailure, containers: [{name: work, image: work:1}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: recent-indexed}
  spec:
    completionMode: Indexed
    completions: 4
    parallelism: 2
    backoffLimitPerIndex: 1
    maxFailedIndexes: 2
    podFailurePolicy:
      rules:
        - {action: FailJob, onExitCodes: {containerName: work, operator: In, values: [2, 42]}}
        - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
    template:
      spec: {restartPolicy: Never, containers: [{name: work, image: work:1}]}
- apiVersion: [batch/v1, batch/v1beta1]
  kind: CronJob
  spec:
    schedule: 30 2 * * 1-5
    timeZone: Europe/Paris
    concurrencyPolicy: Forbid
    startingDeadlineSeconds: 120
    successfulJobsHistoryLimit: 3
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {labels: {app: report}}
      spec:
        backoffLimit: 0
        template:
          spec: {restartPolicy: Never, containers: [{name: report, image: report:1}]}
- apiVersion: v1
  kind: Service
  spec:
    selector: {app: web}
    sessionAffinity: ClientIP
    sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
    internalTrafficPolicy: Cluster
    ports:
      - {name: http, port: 80, targetPort: http, appProtocol: http}
      - {name: dns, port: 53, targetPort: 5353, protocol: UDP}
- apiVersion: v1
  kind: Service
  spec:
    type: LoadBalancer
    selector: {app: web}
    externalTrafficPolicy: Local
    loadBalancerSourceRanges: [192.0.2.0/24]
    loadBalancerClass: example.com/balancer
    allocateLoadBalancerNodePorts: true
    ports: [{port: 443, targetPort: 8443}]
- apiVersion: v1
  kind: Service
  spec: {type: NodePort, externalIPs: [192.0.2.7], ports: [{port: 80, nodePort: 30080}]}
- apiVersion: v1
  kind: Service
  spec: {clusterIP: None, selector: {app: db}, publishNotReadyAddresses: true, ipFamilyPolicy: SingleStack, ipFamilies: [IPv4]}
- apiVersion: v1
  kind: Service
  spec: {type: ExternalName, externalName: db.example.com}
- apiVersion: v1
  kind: Endpoints
  subsets:
    - addresses: [{ip: 192.0.2.42, hostname: db-0}]
      ports: [{name: sql, port: 5432}, {name: metrics, port: 9187, protocol: TCP}]
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    ingressClassName: nginx
    defaultBackend: {service: {name: fallback, port: {number: 80}}}
    tls: [{hosts: [shop.example.com], secretName: shop-tls}]
    rules:
      - host: shop.example.com
        http:
          paths:
            - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
            - {path: /icons, pathType: ImplementationSpecific, backend: {resource: {apiGroup: example.com, kind: Bucket, name: icons}}}
- apiVersion: networking.k8s.io/v1beta1
  kind: Ingress
  spec:
    tls: [{hosts: [shop.example.com], secretName: shop-tls}]
    rules:
      - host: "*.example.com"
        http: {paths: [{path: /, backend: {serviceName: web, servicePort: 80}}]}
- apiVersion: networking.k8s.io/v1
  kind: IngressClass
  spec: {controller: example.com/ingress}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec:
    podSelector: {matchLabels: {app: db}}
    policyTypes: [Ingress, Egress]
    ingress:
      - from:
          - {podSelector: {matchLabels: {app: web}}, namespaceSelector: {matchLabels: {team: shop}}}
          - ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}
        ports: [{protocol: TCP, port: 5432}, {port: metrics}]
    egress:
      - to: [{namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [guest]}]}}]
        ports: [{protocol: UDP, port: 5000, endPort: 5010}]
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings.v2}
  data: {web.conf: "listen 80;", LOG_LEVEL: debug}
  binaryData: {logo.png: aGVsbG8=}
- apiVersion: v1
  kind: Secret
  type: kubernetes.io/tls
  data: {tls.crt: Y2VydA==}
  stringData: {tls.key: key}
- apiVersion: v1
  kind: Secret
  type: kubernetes.io/dockerconfigjson
  stringData: {.dockerconfigjson: '{"auths": {}}'}
- apiVersion: v1
  kind: Secret
  type: kubernetes.io/basic-auth
  stringData: {username: admin}
- apiVersion: v1
  kind: Secret
  metadata: {name: token, annotations: {kubernetes.io/service-account.name: web}}
  type: kubernetes.io/service-account-token
- apiVersion: v1
  kind: Namespace
  metadata: {name: shop, labels: {team: shop}}
- apiVersion: v1
  kind: ServiceAccount
  automountServiceAccountToken: false
  imagePullSecrets: [{name: registry}]
- apiVersion: v1
  kind: PersistentVolumeClaim
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: fast
    volumeMode: Filesystem
    selector: {matchLabels: {disk: ssd}}
    resources: {requests: {storage: 10Gi}}
- apiVersion: v1
  kind: PersistentVolume
  spec:
    capacity: {storage: 100Gi}
    accessModes: [ReadWriteOnce]
    persistentVolumeReclaimPolicy: Retain
    storageClassName: local
    local: {path: /mnt/disk}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]}}
- apiVersion: v1
  kind: PersistentVolume
  spec:
    capacity: {storage: 5Gi}
    accessModes: [ReadWriteMany]
    csi: {driver: efs.csi.aws.com, volumeHandle: fs-1, nodePublishSecretRef: {name: efs, namespace: storage}}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  provisioner: ebs.csi.aws.com
  reclaimPolicy: Delete
  volumeBindingMode: WaitForFirstConsumer
  allowVolumeExpansion: true
  parameters: {type: gp3}
  allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]}]
- apiVersion: v1
  kind: ResourceQuota
  spec:
    hard: {requests.cpu: "10", limits.memory: 20Gi, pods: "50", count/jobs.batch: "5"}
    scopes: [NotTerminating]
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
- apiVersion: v1
  kind: LimitRange
  spec:
    limits:
      - {type: Container, min: {cpu: 50m}, defaultRequest: {cpu: 100m}, default: {cpu: 500m, memory: 256Mi}, max: {cpu: "2"}}
      - {type: PersistentVolumeClaim, max: {storage: 50Gi}}
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 10, targetCPUUtilizationPercentage: 70}
- apiVersion: [autoscaling/v2, autoscaling/v2beta2]
  kind: HorizontalPodAutoscaler
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 2
    maxReplicas: 10
    metrics:
      - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
      - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: "100"}}}
      - {type: External, external: {metric: {name: queue, selector: {matchLabels: {queue: mail}}}, target: {type: Value, value: "30"}}}
    behavior:
      scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Min, policies: [{type: Percent, value: 10, periodSeconds: 60}]}
- apiVersion: [policy/v1, policy/v1beta1]
  kind: PodDisruptionBudget
  spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}
- apiVersion: [policy/v1, policy/v1beta1]
  kind: PodDisruptionBudget
  spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: db}}}
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  value: 100000
  preemptionPolicy: Never
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  rules:
    - {apiGroups: [""], resources: [pods, pods/log], verbs: [get, list]}
    - {apiGroups: [apps], resources: [deployments], resourceNames: [web], verbs: [patch]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: "example:monitor"}
  rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
  aggregationRule: {clusterRoleSelectors: [{matchLabels: {example.com/monitor: "true"}}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects: [{kind: ServiceAccount, name: web}, {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "team:shop"}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  subjects: [{kind: ServiceAccount, name: web, namespace: shop}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  webhooks:
    - name: pods.policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Fail
      timeoutSeconds: 5
      namespaceSelector: {matchLabels: {policy: enforced}}
      clientConfig: {caBundle: Y2VydA==, service: {name: policy, namespace: policy, path: /validate, port: 443}}
      rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, pods/exec], scope: Namespaced}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  webhooks:
    - name: inject.mesh.example.com
      admissionReviewVersions: [v1, v1beta1]
      sideEffects: NoneOnDryRun
      reinvocationPolicy: IfNeeded
      clientConfig: {url: "https://mesh.example.com/inject"}
      rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets, singular: widget, shortNames: [wd]}
    versions:
      - name: v1
        served: true
        storage: true
        schema: {openAPIV3Schema: {type: object}}
