apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Filesystem
  volumeName: disk-1
  resources: {requests: {storage: 1Gi}, limits: {storage: 2Gi}}
  selector: {matchLabels: {disk: fast}, matchExpressions: [{key: zone, operator: In, values: [east]}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: restored}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  dataSourceRef: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloned}
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: data, namespace: shop}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.csi.example.com
parameters: {type: ssd}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [noatime]
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [east, west]}, {key: rack, values: [a]}]
  - matchLabelExpressions: [{key: zone, values: [north]}]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: disk.csi.example.com
parameters: {iops: "3000"}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.csi.example.com}
spec:
  attachRequired: true
  podInfoOnMount: false
  storageCapacity: true
  requiresRepublish: true
  seLinuxMount: true
  fsGroupPolicy: File
  nodeAllocatableUpdatePeriodSeconds: 60
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{audience: vault, expirationSeconds: 3600}, {audience: ""}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: fast
  volumeMode: Block
  claimRef: {namespace: shop, name: data}
  local: {path: /mnt/disk, fsType: ext4}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}, {key: spot, operator: Exists}]
          matchFields: [{key: metadata.name, operator: In, values: [node-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeAttributesClassName: gold
  mountOptions: [noatime]
  csi:
    driver: disk.csi.example.com
    volumeHandle: vol-1
    controllerPublishSecretRef: {name: login, namespace: shop}
    controllerExpandSecretRef: {name: login, namespace: shop}
    nodeStageSecretRef: {name: login, namespace: shop}
    nodePublishSecretRef: {name: login, namespace: shop}
    nodeExpandSecretRef: {name: login, namespace: shop}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: host-path}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Recycle
  hostPath: {path: /mnt/data, type: DirectoryOrCreate}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: nfs.example, path: /exports}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: aws}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  awsElasticBlockStore: {volumeID: vol-1, partition: 1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gce}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  gcePersistentDisk: {pdName: disk, partition: 1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azure-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  azureDisk: {diskName: disk, diskURI: /subscriptions/a/disks/b, kind: Managed, cachingMode: None}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azure-file}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  azureFile: {secretName: login, secretNamespace: shop, shareName: share}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  cinder: {volumeID: vol-1, secretRef: {name: login, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: vsphere}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  vsphereVolume: {volumePath: disk.vmdk}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: photon}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  photonPersistentDisk: {pdID: disk}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: iscsi}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  iscsi:
    targetPortal: 10.0.0.2:3260
    iqn: naa.0123456789ABCDEF0123456789ABCDEF
    lun: 1
    chapAuthDiscovery: true
    secretRef: {name: login, namespace: shop}
    initiatorName: iqn.2001-04.com.example:node
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fc}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  fc: {targetWWNs: [500a0982991b8dc5], lun: 2}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: rbd}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  rbd: {monitors: ["10.0.0.3:6789"], image: disk, secretRef: {name: login, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: ceph}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  cephfs: {monitors: ["10.0.0.3:6789"], secretRef: {name: login}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gluster}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  glusterfs: {endpoints: gluster, endpointsNamespace: shop, path: app}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flex}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  flexVolume: {driver: example/lvm, options: {size: big}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flocker}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  flocker: {datasetName: app}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: quobyte}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  quobyte: {registry: "a.example:7861", volume: app, tenant: shop}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: portworx}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  portworxVolume: {volumeID: vol-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: scaleio}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  scaleIO: {gateway: gateway.example, system: main, volumeName: app, secretRef: {name: login}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: storageos}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageos: {volumeName: app, volumeNamespace: shop, secretRef: {name: login, namespace: shop}}
