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
            fleetgen/config-checksum: '1ee7782af61d8708e9a7d1bc8d69e7c6de579b495af6bd1bb25618fb154ab2e4'
        spec:
          containers:
          - name: main
            args:
            - expire
            - --older-than=30d
            envFrom:
            - configMapRef:
                name: share
            image: registry.example.com/share:1.8.2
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
