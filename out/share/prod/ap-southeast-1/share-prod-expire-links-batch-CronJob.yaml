apiVersion: batch/v1
kind: CronJob
metadata:
  name: expire-links
  namespace: share-prod
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata:
          annotations:
            fleetgen/config-checksum: '0087b0a7bb773ed04d16bf1f8bee962a24c8070750ecd69f6d07c1e96670259f'
        spec:
          containers:
          - name: main
            args:
            - expire
            - --older-than=30d
            envFrom:
            - configMapRef:
                name: share
            image: registry.example.com/share:1.9.0
            resources:
              limits:
                memory: 256Mi
              requests:
                cpu: 100m
                memory: 256Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          initContainers:
          - name: tracing
            image: registry.example.com/trace-agent:0.9.2
            resources:
              limits:
                memory: 64Mi
            restartPolicy: Always
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          restartPolicy: OnFailure
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
  schedule: 17 3 * * *
