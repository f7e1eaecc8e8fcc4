apiVersion: v1
kind: Pod
metadata: {name: pod-context}
spec:
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxOptions: {user: system_u, role: system_r, type: container_t, level: "s0:c1"}
    seLinuxChangePolicy: Recursive
    seccompProfile: {type: RuntimeDefault}
    appArmorProfile: {type: Localhost, localhostProfile: app-profile}
    sysctls:
      - {name: net.ipv4.tcp_syncookies, value: "1"}
      - {name: kernel/shm_rmid_forced, value: "0"}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: container-context}
spec:
  containers:
    - name: app
      image: app:1
      securityContext:
        runAsUser: 1000
        runAsGroup: 1000
        runAsNonRoot: true
        privileged: false
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        procMount: Default
        capabilities: {add: [NET_ADMIN], drop: [ALL]}
        seLinuxOptions: {level: "s0:c2"}
        seccompProfile: {type: Localhost, localhostProfile: profiles/app.json}
        appArmorProfile: {type: Unconfined}
---
apiVersion: v1
kind: Pod
metadata: {name: user-namespace}
spec:
  hostUsers: false
  shareProcessNamespace: true
  os: {name: linux}
  containers:
    - {name: app, image: "app:1", securityContext: {procMount: Unmasked, capabilities: {add: [CAP_SYS_ADMIN]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: host-namespaces}
spec:
  hostNetwork: true
  hostPID: true
  hostIPC: true
  dnsPolicy: ClusterFirstWithHostNet
  securityContext: {sysctls: [{name: vm.swappiness, value: "1"}]}
  initContainers: [{name: setup, image: "setup:1", ports: [{containerPort: 70, hostPort: 70}]}]
  containers:
    - name: agent
      image: agent:1
      ports: [{containerPort: 9100, hostPort: 9100}, {containerPort: 9101}]
      securityContext: {privileged: true}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  securityContext:
    runAsNonRoot: true
    windowsOptions: {gmsaCredentialSpecName: web, gmsaCredentialSpec: "{}", runAsUserName: ContainerUser}
  containers:
    - {name: app, image: "app:1", securityContext: {windowsOptions: {runAsUserName: 'shop.example\web', hostProcess: false}}}
---
apiVersion: v1
kind: Pod
metadata: {name: host-process}
spec:
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM'}}
  containers:
    - {name: agent, image: "agent:1", securityContext: {windowsOptions: {hostProcess: true, gmsaCredentialSpecName: agent}}}
    - {name: logs, image: "logs:1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: profile-annotations
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/app: localhost/profiles/app.json
    container.apparmor.security.beta.kubernetes.io/app: localhost/app-profile
    controller.kubernetes.io/pod-deletion-cost: "10"
spec:
  securityContext: {seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: app
      image: app:1
      securityContext:
        seccompProfile: {type: Localhost, localhostProfile: profiles/app.json}
        appArmorProfile: {type: Localhost, localhostProfile: app-profile}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: profile-annotations}
template:
  metadata:
    labels: {app: web}
    annotations:
      seccomp.security.alpha.kubernetes.io/pod: unconfined
      container.apparmor.security.beta.kubernetes.io/app: runtime/default
      controller.kubernetes.io/pod-deletion-cost: "-5"
  spec:
    securityContext: {appArmorProfile: {type: RuntimeDefault}}
    containers: [{name: app, image: "app:1"}]
