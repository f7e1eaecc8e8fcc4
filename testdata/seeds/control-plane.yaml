apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: operators}
spec:
  priorityLevelConfiguration: {name: operators}
  matchingPrecedence: 900
  distinguisherMethod: {type: ByUser}
  rules:
    - subjects:
        - {kind: ServiceAccount, serviceAccount: {name: "*", namespace: shop}}
        - {kind: User, user: {name: deployer}}
        - {kind: Group, group: {name: "system:authenticated"}}
      resourceRules:
        - {verbs: [get, list], apiGroups: ["", apps], resources: ["*"], namespaces: [shop]}
        - {verbs: ["*"], apiGroups: ["*"], resources: [nodes], clusterScope: true}
      nonResourceRules:
        - {verbs: [get], nonResourceURLs: [/healthz, /metrics/*]}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: operators}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 120
    limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: batch}
spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: web}
spec:
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTk1FRUNBUUF3RGpFTU1Bb0dBMVVFQXd3RGQyVmlNQ293QlFZREsyVndBeUVBRnZMaG9NTDh6NXNpM1g3Sgo0ZkIzaDZucXZ2YytSdXpSaGZMQlBqcE9SSmlnQURBRkJnTXJaWEFEUVFBUkcrVTJVY3V1MDd6RlAzTC9nSkVqCjFWMFhyYlpuMHJnMURNUDR3Y3I4SUhPbzR4ejZYTWJjLzEycm9HK3l0ZFJFRzlnMlVldW12djVQS3ZTYTJTRUkKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  signerName: example.com/serving
  expirationSeconds: 3600
  usages: [digital signature, server auth]
