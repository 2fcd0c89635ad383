apiVersion: apps/v1
kind: Deployment
metadata:
  name: share
  namespace: share-dev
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
        fleetgen/config-checksum: '7be3ac0fdc1d1cd1fe1fd64da31b9f9dc27dfd2fefef23c4c27e5d577192886c'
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
