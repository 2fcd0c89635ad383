apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: platform
  namespace: argocd
spec:
  clusterResourceWhitelist:
  - group: ''
    kind: Namespace
  - group: apiextensions.k8s.io
    kind: CustomResourceDefinition
  destinations:
  - namespace: logs-*
    server: https://*.k8s.example.com
  - namespace: backup-system
    server: https://*.k8s.example.com
  sourceRepos:
  - https://git.example.com/acme/deploy.git
