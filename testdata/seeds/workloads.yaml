apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app: web, app.kubernetes.io/version: "1.2"}
  annotations: {example.com/owner: shop}
  finalizers: [example.com/cleanup, orphan]
  ownerReferences:
    - {apiVersion: example.com/v1, kind: Site, name: web, uid: 0a1b, controller: true, blockOwnerDeletion: true}
    - {apiVersion: v1, kind: ConfigMap, name: web, uid: 2c3d, controller: false}
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 30
  revisionHistoryLimit: 5
  paused: false
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}, annotations: {example.com/scrape: "true"}}
    spec: {containers: [{name: app, image: "app:1"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {generateName: worker-, finalizers: [foregroundDeletion]}
spec:
  minReadySeconds: 100
  strategy: {type: Recreate}
  selector: {matchExpressions: [{key: app, operator: In, values: [worker]}, {key: canary, operator: DoesNotExist}]}
  template:
    metadata: {name: worker, namespace: shop, labels: {app: worker}, finalizers: [example.com/drain]}
    spec: {restartPolicy: Always, containers: [{name: app, image: "app:1"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  serviceName: db
  minReadySeconds: 5
  revisionHistoryLimit: 3
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1, maxUnavailable: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "db:1"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates:
    - metadata: {name: data, labels: {use: data}}
      spec: {accessModes: [ReadWriteOnce], storageClassName: fast, volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, annotations: {deprecated.daemonset.template.generation: "1"}}
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 3
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: agent, image: "agent:1"}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 50%}}
  selector: {matchExpressions: [{key: app, operator: Exists}]}
  template:
    metadata: {labels: {app: logs}}
    spec: {containers: [{name: logs, image: "logs:1"}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 2
  minReadySeconds: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "app:1"}]}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: web}
spec:
  replicas: 2
  minReadySeconds: 5
  selector: {app: web}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "app:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  parallelism: 2
  completions: 4
  completionMode: NonIndexed
  backoffLimit: 3
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  suspend: false
  managedBy: example.com/queue
  podReplacementPolicy: TerminatingOrFailed
  template:
    metadata: {labels: {job-name: migrate}}
    spec: {restartPolicy: OnFailure, containers: [{name: app, image: "app:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {run: manual}}
  template:
    metadata: {labels: {run: manual}}
    spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shards}
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 3
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5
  podReplacementPolicy: Failed
  successPolicy: {rules: [{succeededIndexes: "0,2-4", succeededCount: 2}, {succeededCount: 10}]}
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: app, operator: In, values: [1, 42]}}
      - {action: FailJob, onExitCodes: {operator: NotIn, values: [0]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "*/5 1-3 * * mon"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 3
  failedJobsHistoryLimit: 1
  suspend: false
  jobTemplate:
    metadata: {labels: {app: report}, annotations: {note: nightly}}
    spec:
      backoffLimit: 2
      manualSelector: false
      template:
        metadata: {labels: {app: report}}
        spec: {restartPolicy: OnFailure, containers: [{name: app, image: "app:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: shards}
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4
      parallelism: 2
      backoffLimitPerIndex: 1
      successPolicy: {rules: [{succeededIndexes: 1-2}]}
      podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: In, values: [2]}}]}
      template:
        spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}
