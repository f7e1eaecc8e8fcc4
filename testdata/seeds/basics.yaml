apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  serviceAccountName: app
  securityContext: {fsGroup: 1}
  initContainers:
    - {name: proxy, image: "proxy:1", restartPolicy: Always}
  containers:
    - name: app
      image: registry.example.com:5000/shop/app
      securityContext: {runAsUser: 1}
      lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
      livenessProbe: {grpc: {port: 9000}}
      readinessProbe: {httpGet: {port: 80}}
      env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
      volumeMounts: [{name: scratch, mountPath: /tmp}]
  volumes:
    - {name: scratch, emptyDir: {}}
    - {name: bare}
    - {name: settings, configMap: {name: settings, items: [{key: a, path: a}]}}
    - {name: all, projected: {sources: [{serviceAccountToken: {path: token}}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: pooled
  annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/shop}
spec:
  resources: {requests: {cpu: 1000m}, limits: {memory: 1024Mi}}
  containers:
    - {name: app, image: "app:latest", resources: {limits: {cpu: 0.5, memory: 256Mi}}}
