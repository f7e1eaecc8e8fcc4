apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata:
  name: repair
spec:
  deviceSelector: {driver: gpu.example.com}
  taint: {key: example.com/repair, effect: PreferNoSchedule}
