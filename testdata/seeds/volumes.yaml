apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  volumes:
    - {name: cache, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: host, hostPath: {path: /var/log, type: Directory}}
    - {name: disk, persistentVolumeClaim: {claimName: disk, readOnly: false}}
  containers:
    - name: app
      image: app:1
      securityContext: {privileged: true}
      volumeMounts:
        - {name: cache, mountPath: /cache, subPath: app/cache, readOnly: true, recursiveReadOnly: Enabled}
        - {name: host, mountPath: /logs, subPathExpr: $(POD), mountPropagation: Bidirectional}
      volumeDevices: [{name: disk, devicePath: /dev/xvda}]
---
apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  volumes:
    - {name: settings, configMap: {name: settings, defaultMode: 420, optional: true, items: [{key: a, path: conf/a, mode: 256}]}}
    - {name: login, secret: {secretName: login, defaultMode: 256, optional: true, items: [{key: token, path: token, mode: 256}]}}
    - name: info
      downwardAPI:
        defaultMode: 420
        items:
          - {path: labels, mode: 256, fieldRef: {apiVersion: v1, fieldPath: metadata.labels}}
          - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: projected}
spec:
  serviceAccountName: web
  volumes:
    - name: all
      projected:
        defaultMode: 420
        sources:
          - secret: {name: login, optional: true, items: [{key: token, path: login, mode: 256}]}
          - configMap: {name: settings, optional: true, items: [{key: a, path: conf/a, mode: 256}]}
          - downwardAPI:
              items:
                - {path: name, fieldRef: {fieldPath: metadata.name}}
                - {path: memory, mode: 256, resourceFieldRef: {containerName: app, resource: limits.memory}}
          - serviceAccountToken: {audience: vault, expirationSeconds: 3600, path: token}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: certificates}
spec:
  volumes:
    - name: trust
      projected:
        sources:
          - clusterTrustBundle: {signerName: example.com/ca, labelSelector: {matchLabels: {live: "yes"}}, path: ca.pem}
          - podCertificate: {signerName: example.com/ca, keyType: ED25519, credentialBundlePath: bundle.pem}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral}
spec:
  volumes:
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {use: scratch}, annotations: {note: temporary}}
          spec:
            accessModes: [ReadWriteOnce]
            storageClassName: fast
            volumeMode: Block
            resources: {requests: {storage: 1Gi}}
            selector: {matchLabels: {disk: fast}}
            dataSource: {kind: PersistentVolumeClaim, name: golden}
    - name: secrets
      csi: {driver: secrets.csi.example.com, fsType: ext4, readOnly: true, volumeAttributes: {class: a}, nodePublishSecretRef: {name: login}}
    - {name: source, gitRepo: {repository: app.git, revision: main, directory: src/app}}
  containers: [{name: app, image: "app:1", volumeDevices: [{name: scratch, devicePath: /dev/scratch}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: cloud-disks}
spec:
  volumes:
    - {name: aws, awsElasticBlockStore: {volumeID: vol-1, fsType: ext4, partition: 1, readOnly: true}}
    - {name: gce, gcePersistentDisk: {pdName: disk, fsType: ext4, partition: 1, readOnly: true}}
    - {name: blob, azureDisk: {diskName: disk, diskURI: "https://a.example/disk.vhd", cachingMode: ReadOnly}}
    - {name: managed, azureDisk: {diskName: disk, diskURI: /subscriptions/a/disks/b, kind: Managed}}
    - {name: share, azureFile: {secretName: login, shareName: share, readOnly: true}}
    - {name: cinder, cinder: {volumeID: vol-1, secretRef: {name: login}}}
    - {name: vsphere, vsphereVolume: {volumePath: disk.vmdk, storagePolicyName: gold}}
    - {name: photon, photonPersistentDisk: {pdID: disk}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: network-disks}
spec:
  volumes:
    - {name: nfs, nfs: {server: nfs.example, path: /exports, readOnly: true}}
    - name: iscsi
      iscsi:
        targetPortal: 10.0.0.2:3260
        iqn: iqn.2001-04.com.example:disk
        lun: 0
        chapAuthSession: true
        chapAuthDiscovery: false
        secretRef: {name: login}
        initiatorName: eui.0123456789ABCDEF
    - {name: wwn, fc: {targetWWNs: [500a0982991b8dc5], lun: 2}}
    - {name: wwid, fc: {wwids: [3600508b4]}}
    - {name: rbd, rbd: {monitors: ["10.0.0.3:6789"], image: disk, pool: kube, secretRef: {name: login}}}
    - {name: ceph, cephfs: {monitors: ["10.0.0.3:6789"], path: /app, secretRef: {name: login}}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: plugin-disks}
spec:
  volumes:
    - {name: gluster, glusterfs: {endpoints: gluster, path: app}}
    - {name: flex, flexVolume: {driver: example/lvm, options: {size: big}, secretRef: {name: login}}}
    - {name: flocker, flocker: {datasetName: app}}
    - {name: flocker-id, flocker: {datasetUUID: 0a1b}}
    - {name: quobyte, quobyte: {registry: "a.example:7861,b.example:7861", volume: app, tenant: shop}}
    - {name: portworx, portworxVolume: {volumeID: vol-1}}
    - {name: scaleio, scaleIO: {gateway: gateway.example, system: main, volumeName: app, secretRef: {name: login}}}
    - {name: storageos, storageos: {volumeName: app, volumeNamespace: shop, secretRef: {name: login}}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: image-volume}
spec:
  volumes: [{name: model, image: {reference: "model:1", pullPolicy: Always}}]
  containers: [{name: app, image: "app:1", volumeMounts: [{name: model, mountPath: /model}]}]
