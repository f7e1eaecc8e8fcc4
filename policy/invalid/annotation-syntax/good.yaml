apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  annotations:
    example.com/team-chat: "#shop"
