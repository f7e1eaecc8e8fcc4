apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {sharing: time-sliced}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - name: main
        exactly:
          deviceClassName: gpu.example.com
          allocationMode: ExactCount
          count: 2
          selectors: [{cel: {expression: 'device.capacity["gpu.example.com"].memory.compareTo(quantity("10Gi")) >= 0'}}]
          tolerations: [{key: example.com/hot, operator: Equal, value: "yes", effect: NoSchedule}]
          capacity: {requests: {memory: 1Gi}}
      - name: spare
        firstAvailable:
          - {name: large, deviceClassName: gpu.example.com, allocationMode: All}
          - {name: small, deviceClassName: gpu.example.com, tolerations: [{operator: Exists}]}
    constraints: [{requests: [main, spare/large], matchAttribute: gpu.example.com/numa}]
    config: [{requests: [main], opaque: {driver: gpu.example.com, parameters: {mode: shared}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {app: web}, annotations: {note: one for each pod}}
  spec:
    devices:
      requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-a-gpus}
spec:
  driver: gpu.example.com
  nodeName: node-a
  pool: {name: rack-1/node-a, generation: 1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes: {model: {string: large}, gpu.example.com/numa: {int: 0}, firmware: {version: 1.2.3}, shared: {bool: false}}
      capacity: {memory: {value: 80Gi}}
      taints: [{key: example.com/hot, value: "yes", effect: NoSchedule}]
    - name: gpu-1
      consumesCounters: [{counterSet: board, counters: {memory: {value: 40Gi}}}]
      bindingConditions: [example.com/attached]
      bindingFailureConditions: [example.com/failed]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: links}
spec:
  driver: net.example.com
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: ["1"]}]}]}
  pool: {name: links, generation: 0, resourceSliceCount: 2}
  devices:
    - name: link-0
      allowMultipleAllocations: true
      capacity:
        bandwidth: {value: 10G, requestPolicy: {default: 1G, validRange: {min: 1G, max: 5G, step: 1G}}}
        queues: {value: "8", requestPolicy: {default: "2", validValues: ["1", "2", "4"]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: boards}
spec:
  driver: gpu.example.com
  allNodes: true
  pool: {name: boards, generation: 0, resourceSliceCount: 2}
  sharedCounters: [{name: board, counters: {memory: {value: 80Gi}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: fabric}
spec:
  driver: net.example.com
  perDeviceNodeSelection: true
  pool: {name: fabric, generation: 0, resourceSliceCount: 1}
  devices: [{name: port-0, nodeName: node-a}, {name: port-1, allNodes: true}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: {name: repair}
spec:
  deviceSelector: {driver: gpu.example.com, pool: rack-1/node-a, device: gpu-0}
  taint: {key: example.com/repair, effect: NoExecute}
