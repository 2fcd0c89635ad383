# Stands for the file that an operator's makers release. To upgrade, replace it whole.
apiVersion: v1
kind: Namespace
metadata:
  name: backup-system
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  names: {kind: Backup, plural: backups}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                schedule: {type: string}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: backup-operator
  namespace: backup-system
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: backup-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: backup-operator}
    spec:
      containers:
        - name: manager
          image: registry.example.com/backup-operator:1.8.0
---
apiVersion: example.com/v1
kind: Backup
metadata:
  name: sample
  namespace: backup-system
spec:
  schedule: "0 3 * * *"
