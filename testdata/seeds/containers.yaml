apiVersion: v1
kind: Pod
metadata: {name: process}
spec:
  containers:
    - name: app
      image: app:1
      imagePullPolicy: IfNotPresent
      command: [/bin/app]
      args: [--verbose]
      workingDir: /srv
      stdin: true
      stdinOnce: false
      tty: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - {name: http, containerPort: 8080, protocol: TCP, hostPort: 80, hostIP: 10.0.0.1}
        - {name: dns, containerPort: 53, protocol: UDP, hostPort: 80}
    - {name: proxy, image: "proxy:1", ports: [{containerPort: 9090, hostPort: 90}]}
  initContainers:
    - {name: setup, image: "setup:1", ports: [{name: setup, containerPort: 7070, hostPort: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {name: environment}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: MODE, value: fast}
        - {name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: OWNER, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['Example.com/owner']"}}}
        - {name: IPS, valueFrom: {fieldRef: {fieldPath: status.podIPs}}}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
---
apiVersion: v1
kind: Pod
metadata: {name: environment-sources}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: CPU, valueFrom: {resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
        - {name: PAGES, valueFrom: {resourceFieldRef: {resource: limits.hugepages-2Mi, divisor: 1Ki}}}
        - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: level, optional: true}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token, optional: false}}}
      envFrom:
        - {prefix: APP_, configMapRef: {name: settings, optional: true}}
        - secretRef: {name: login, optional: true}
---
apiVersion: v1
kind: Pod
metadata: {name: probes}
spec:
  containers:
    - name: app
      image: app:1
      livenessProbe:
        httpGet: {path: /live, port: http, host: localhost, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 5
        timeoutSeconds: 2
        periodSeconds: 10
        successThreshold: 1
        failureThreshold: 3
        terminationGracePeriodSeconds: 20
      readinessProbe: {tcpSocket: {port: 8080, host: localhost}, successThreshold: 2}
      startupProbe: {grpc: {port: 9090, service: health}, terminationGracePeriodSeconds: 5}
    - {name: proxy, image: "proxy:1", readinessProbe: {exec: {command: [/bin/ready]}}, startupProbe: {httpGet: {port: 80}}}
---
apiVersion: v1
kind: Pod
metadata: {name: hooks}
spec:
  terminationGracePeriodSeconds: 40
  os: {name: linux}
  containers:
    - {name: app, image: "app:1", lifecycle: {postStart: {exec: {command: [/bin/warm]}}, preStop: {sleep: {seconds: 31}}}}
    - name: proxy
      image: proxy:1
      lifecycle:
        postStart: {tcpSocket: {port: admin}}
        preStop: {httpGet: {path: /drain, port: 9901, scheme: HTTP, httpHeaders: [{name: X-Hook, value: stop}]}}
        stopSignal: SIGUSR1
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar}
spec:
  initContainers:
    - name: logs
      image: logs:1
      restartPolicy: Always
      readinessProbe: {tcpSocket: {port: metrics}}
      livenessProbe: {exec: {command: [/bin/live]}}
      lifecycle: {preStop: {sleep: {seconds: 30}}}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
    - {name: setup, image: "setup:1"}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: restart-rules}
spec:
  containers:
    - name: app
      image: app:1
      restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: resources}
spec:
  containers:
    - name: app
      image: app:1
      resources:
        requests: {cpu: 500m, memory: 128Mi, ephemeral-storage: 1Gi}
        limits: {cpu: 1, memory: 1Gi, ephemeral-storage: 2Gi}
      resizePolicy:
        - {resourceName: cpu, restartPolicy: NotRequired}
        - {resourceName: memory, restartPolicy: RestartContainer}
---
apiVersion: v1
kind: Pod
metadata: {name: devices}
spec:
  restartPolicy: Never
  containers:
    - name: app
      image: app:1
      resources:
        requests: {example.com/gpu: "2", hugepages-2Mi: 4Mi}
        limits: {example.com/gpu: "2", hugepages-2Mi: 4Mi, memory: 1Gi}
---
apiVersion: v1
kind: Pod
metadata: {name: pod-resources}
spec:
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {cpu: "2", memory: 2Gi, hugepages-2Mi: 8Mi}
  overhead: {cpu: 100m, memory: 64Mi}
  initContainers:
    - {name: logs, image: "logs:1", restartPolicy: Always, resources: {requests: {cpu: 400m}}}
    - {name: setup, image: "setup:1", resources: {requests: {cpu: 600m}}}
  containers:
    - {name: app, image: "app:1", resources: {requests: {cpu: 500m}, limits: {cpu: "2", memory: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: claims}
spec:
  resourceClaims:
    - {name: gpu, resourceClaimName: shared-gpu}
    - {name: nic, resourceClaimTemplateName: fast-nic}
  containers:
    - {name: app, image: "app:1", resources: {claims: [{name: gpu}, {name: nic, request: first}]}}
