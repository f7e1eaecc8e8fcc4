apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: operators
spec:
  priorityLevelConfiguration: {name: workload-low}
  rules:
    - subjects:
        - kind: Group
          group: {name: operators}
      resourceRules:
        - verbs: [list]
          apiGroups: [""]
          resources: [pods]
