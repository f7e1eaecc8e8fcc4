apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: checks}
webhooks:
  - name: pods.checks.example.com
    admissionReviewVersions: [v1, v2]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    timeoutSeconds: 5
    clientConfig: {caBundle: aGk=, service: {namespace: shop, name: checks, path: /validate/pods, port: 8443}}
    namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [shop]}]}
    objectSelector: {matchLabels: {checked: "true"}}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: ["", apps], apiVersions: [v1], resources: [pods, pods/exec, "*/scale"], scope: Namespaced}
      - {operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*", "jobs/*"], scope: "*"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults}
webhooks:
  - name: pods.defaults.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    clientConfig: {url: "https://defaults.example/mutate"}
    matchConditions: [{name: example.com/not-dry, expression: "!request.dryRun"}]
    rules: [{operations: [CONNECT], apiGroups: [""], apiVersions: [v1], resources: ["*/*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: example.com/v1, kind: Limit}
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {matchLabels: {team: shop}}
    resourceRules: [{operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [web]}]
  matchConditions: [{name: always, expression: "true"}]
  variables:
    - {name: most, expression: params.most}
    - {name: few, expression: object.spec.replicas <= variables.most}
  validations:
    - {expression: variables.few, message: too many, messageExpression: "'above ' + string(params.most)", reason: Invalid}
    - expression: authorizer.requestResource.check('scale').allowed()
  auditAnnotations: [{key: seen, valueExpression: request.name}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-name}
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: {name: limit, namespace: shop, parameterNotFoundAction: Deny}
  matchResources:
    objectSelector: {matchExpressions: [{key: app, operator: Exists}]}
    excludeResourceRules: [{operations: [DELETE], apiGroups: [apps], apiVersions: [v1], resources: [deployments], scope: Cluster}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-label}
spec:
  policyName: replicas
  validationActions: [Warn]
  paramRef: {selector: {matchLabels: {limit: replicas}}, parameterNotFoundAction: Allow}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.example.com}
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: shop, name: metrics, port: 443}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.events.example.com}
spec: {group: events.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, caBundle: aGk=, service: {namespace: shop, name: events}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sites.web.example.com}
spec:
  group: web.example.com
  scope: Namespaced
  names: {kind: Site, plural: sites, singular: site, shortNames: [st], categories: [all]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}, scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}
      additionalPrinterColumns: [{name: Replicas, type: integer, jsonPath: .spec.replicas}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.replicas < 10}]
              properties:
                replicas: {type: integer, default: 1, minimum: 0}
                hosts: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: "^[a-z.]+$"}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.dns.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, an example"}}
spec:
  group: dns.k8s.io
  scope: Cluster
  names: {kind: Zone, listKind: ZoneList, plural: zones}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: shop, name: zones, path: /convert, port: 443}}}
  versions:
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use v1.
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .owner}]
      schema:
        openAPIV3Schema:
          type: object
          required: [owner]
          properties:
            owner: {type: string, format: hostname, maxLength: 20, enum: [shop, edge], default: shop}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            tags: {type: object, nullable: true, additionalProperties: {type: string}}
            records:
              type: array
              maxItems: 10
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [ttl]
              x-kubernetes-validations: [{rule: "self.all(r, r.ttl > 0)", messageExpression: "'no ttl'", reason: FieldValueInvalid}]
              items: {type: object, properties: {ttl: {type: integer, format: int32, maximum: 86400, default: 60}}}
---
apiVersion: shop.example.com/v1
kind: Backup
metadata: {name: nightly, labels: {app: web}, finalizers: [cleanup]}
spec:
  target: orders
  mode: Full
  keep: 30
  note: abc
  ratio: 0.5
  start: "2024-02-29T01:00:00Z"
  host: 192.0.2.1
  retry: {limit: 2}
  tags: {team: shop}
  store: {bucket: backups}
---
apiVersion: shop.example.com/v1
kind: Route
metadata: {name: web}
spec:
  listeners: [{port: 53}, {port: 53, protocol: UDP}]
  hosts: [shop.example.com]
  surge: 25%
  extra: {apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}
status: {phase: Ready}
---
apiVersion: shop.example.com/v1
kind: Pool
metadata: {name: workers}
spec: {min: 2, tls: true, secret: pool-tls, memory: 512Mi, share: 5, members: [{name: a}, {name: b, weight: 50}]}
