# Stands for the file that an operator's makers release. To upgrade, replace it whole.
apiVersion: v1
kind: Namespace
metadata:
  name: backup-system
