apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: checks
webhooks:
  - name: pods.checks.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      url: https://checks.example.com/pods
