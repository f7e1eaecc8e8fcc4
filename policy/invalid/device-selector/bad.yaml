apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  selectors:
    - cel:
        expression: device.drivr == "gpu.example.com"
  config:
    - opaque:
        driver: gpu.example.com
        parameters: {sharing: time-sliced}
