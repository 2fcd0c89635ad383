apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: backups-prod-eu-west-1
  namespace: argocd
  labels:
    example.com/env: prod
    example.com/region: eu
  annotations:
    argocd.argoproj.io/sync-wave: '-1'
spec:
  project: platform
  source:
    repoURL: https://git.example.com/acme/deploy.git
    targetRevision: HEAD
    path: out/backups/prod/eu-west-1
  destination:
    server: https://eu-west-1.k8s.example.com
    namespace: backup-system
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
