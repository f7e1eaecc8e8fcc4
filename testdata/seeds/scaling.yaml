apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: web}
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 80
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: resources}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: ContainerResource, containerResource: {name: memory, container: app, target: {type: AverageValue, averageValue: 1Gi}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: custom}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 10
  metrics:
    - type: Pods
      pods: {metric: {name: requests, selector: {matchLabels: {verb: get}}}, target: {type: AverageValue, averageValue: "10"}}
    - type: Object
      object:
        describedObject: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: web}
        metric: {name: hits}
        target: {type: Value, value: 2k}
    - type: External
      external:
        metric: {name: queue, selector: {matchExpressions: [{key: queue, operator: In, values: [jobs]}]}}
        target: {type: Value, value: "30"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: behaviour}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 10
  behavior:
    scaleUp: {stabilizationWindowSeconds: 0, selectPolicy: Max, policies: [{type: Pods, value: 4, periodSeconds: 60}]}
    scaleDown: {selectPolicy: Disabled, tolerance: 50m, policies: [{type: Percent, value: 10, periodSeconds: 1800}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec: {maxUnavailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [db]}]}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: totals}
spec:
  hard: {requests.cpu: "4", limits.memory: 8Gi, requests.storage: 1Ti, services: 5, count/jobs.batch: "3", requests.example.com/gpu: "2"}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped}
spec: {hard: {pods: "10", cpu: "2"}, scopes: [NotBestEffort, Terminating]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: selected}
spec:
  hard: {pods: "10"}
  scopes: [BestEffort, NotTerminating, CrossNamespacePodAffinity]
  scopeSelector:
    matchExpressions:
      - {scopeName: PriorityClass, operator: In, values: [high]}
      - {scopeName: Terminating, operator: Exists}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: claims}
spec:
  hard: {persistentvolumeclaims: "3"}
  scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: NotIn, values: [gold]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: containers}
spec:
  limits:
    - type: Container
      min: {cpu: 100m, memory: 64Mi}
      max: {cpu: "2", example.com/gpu: "2"}
      default: {cpu: 500m, memory: 1Gi}
      defaultRequest: {cpu: 200m, hugepages-2Mi: 4Mi}
      maxLimitRequestRatio: {cpu: "10"}
---
apiVersion: v1
kind: LimitRange
metadata: {name: others}
spec:
  limits:
    - {type: Pod, min: {memory: 1Mi}, max: {memory: 4Gi}}
    - {type: PersistentVolumeClaim, max: {storage: 10Gi}}
    - {type: example.com/Image, default: {storage: 1Gi}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
globalDefault: false
preemptionPolicy: PreemptLowerPriority
description: For the shop's front end.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gvisor}
handler: runsc
overhead: {podFixed: {cpu: 250m, hugepages-2Mi: 2Mi, example.com/gpu: "1"}}
scheduling:
  nodeSelector: {sandbox: gvisor}
  tolerations:
    - {key: sandbox, operator: Equal, value: gvisor, effect: NoSchedule}
    - {key: sandbox, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
