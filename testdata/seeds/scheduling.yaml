apiVersion: v1
kind: Pod
metadata: {name: placement}
spec:
  nodeSelector: {kubernetes.io/os: linux}
  schedulerName: batch
  priorityClassName: high
  priority: 100
  preemptionPolicy: Never
  runtimeClassName: gvisor
  schedulingGates: [{name: example.com/quota}]
  readinessGates: [{conditionType: example.com/attached}]
  tolerations:
    - {key: dedicated, operator: Equal, value: batch, effect: NoSchedule}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
    - operator: Exists
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: identity}
spec:
  nodeName: node-1.example
  serviceAccountName: web
  serviceAccount: web
  automountServiceAccountToken: false
  enableServiceLinks: false
  imagePullSecrets: [{name: registry}]
  activeDeadlineSeconds: 600
  restartPolicy: OnFailure
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: dns}
spec:
  hostname: web-0
  subdomain: web
  setHostnameAsFQDN: true
  hostnameOverride: web.example
  dnsPolicy: None
  dnsConfig:
    nameservers: [10.0.0.10, "2001:db8::10"]
    searches: [shop.svc.cluster.local]
    options: [{name: ndots, value: "2"}]
  hostAliases: [{ip: 10.0.0.5, hostnames: [db.example]}]
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-affinity}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: In, values: [east, west]}
              - {key: cores, operator: Gt, values: ["4"]}
              - {key: spot, operator: DoesNotExist}
          - matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 50
          preference:
            matchExpressions: [{key: disk, operator: NotIn, values: [slow]}]
            matchFields: [{key: metadata.name, operator: In, values: [node-2]}]
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-affinity, labels: {app: web, track: stable, tenant: a}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: cache}, matchExpressions: [{key: tier, operator: Exists}]}
          namespaces: [shop]
          namespaceSelector: {matchLabels: {team: shop}}
          matchLabelKeys: [track]
          mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: topology.kubernetes.io/zone
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
            matchLabelKeys: [tier]
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: spread, labels: {app: web, track: stable}}
spec:
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [track]
    - maxSkew: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: ScheduleAnyway
      labelSelector: {matchExpressions: [{key: track, operator: In, values: [stable]}]}
      matchLabelKeys: [app]
  containers: [{name: app, image: "app:1"}]
