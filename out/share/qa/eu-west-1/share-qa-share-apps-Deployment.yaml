apiVersion: apps/v1
kind: Deployment
metadata:
  name: share
  namespace: share-qa
  labels:
    app.kubernetes.io/name: share
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: share
  template:
    metadata:
      labels:
        app.kubernetes.io/name: share
      annotations:
        fleetgen/config-checksum: dedc403c014fe77556b643956eddafec0c5ca9ce3c4ce460eb84c558264640f7
    spec:
      containers:
      - name: main
        envFrom:
        - configMapRef:
            name: share
        image: registry.example.com/share:1.8.2
        livenessProbe:
          httpGet:
            path: /live
            port: http
        ports:
        - name: http
          containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: http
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
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
