apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: operators
spec:
  type: Limited
  limited:
    limitResponse:
      type: Queue
      queuing: {queues: 4}
