apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat
  namespace: chat-dev
  labels:
    app.kubernetes.io/name: chat
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: chat
  template:
    metadata:
      labels:
        app.kubernetes.io/name: chat
      annotations:
        fleetgen/config-checksum: '2266b3514fe6dc673999d3214666c07203b2447068ba0479418ae73e1bafe810'
    spec:
      containers:
      - name: main
        envFrom:
        - configMapRef:
            name: chat
        image: registry.example.com/chat:2.32.0-rc.2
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
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 512Mi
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
