apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: web
spec:
  signerName: example.com/serving
  usages: [server auth]
  request: bm90IGEgcmVxdWVzdAo=
