apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: app:1.4
      env:
        - name: NODE
          valueFrom:
            fieldRef:
              fieldPath: spec.nodeName
