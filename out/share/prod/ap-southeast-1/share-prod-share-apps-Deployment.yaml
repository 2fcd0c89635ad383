apiVersion: apps/v1
kind: Deployment
metadata:
  name: share
  namespace: share-prod
  labels:
    app.kubernetes.io/name: share
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: share
  template:
    metadata:
      labels:
        app.kubernetes.io/name: share
      annotations:
        fleetgen/config-checksum: '0087b0a7bb773ed04d16bf1f8bee962a24c8070750ecd69f6d07c1e96670259f'
    spec:
      containers:
      - name: main
        envFrom:
        - configMapRef:
            name: share
        image: registry.example.com/share:1.9.0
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
