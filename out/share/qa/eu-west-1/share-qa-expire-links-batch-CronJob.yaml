apiVersion: batch/v1
kind: CronJob
metadata:
  name: expire-links
  namespace: share-qa
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata:
          annotations:
            fleetgen/config-checksum: dedc403c014fe77556b643956eddafec0c5ca9ce3c4ce460eb84c558264640f7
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
