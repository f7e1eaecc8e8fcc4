version: 1
kubernetesVersion: "1.34"
namespace: default
failOn: error
enable: [latest-tag]
disable: [security, reliability]
rules:
  needs-team: {rule: required-label, params: {key: team}, severity: error, kinds: [Workload], remedy: Name the team., description: Who to call., enabled: true}
ignore:
  - {rules: [latest-tag], paths: [lab], kinds: [Pod], namespaces: [lab], names: [debug-*], reason: throwaway}
sets:
  - {name: all, paths: [k8s], namespace: default}
charts: []
external:
  - {kind: Secret, namespace: "*", name: registry}
workloadKinds:
  - {group: example.com, kind: Worker, template: spec.pod}
crds: []
known: []
policies: []
policyInput: combined
baseline: baseline.json
topologyRules: []
