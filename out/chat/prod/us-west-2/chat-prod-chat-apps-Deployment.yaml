apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat
  namespace: chat-prod
  labels:
    app.kubernetes.io/name: chat
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: chat
  template:
    metadata:
      labels:
        app.kubernetes.io/name: chat
      annotations:
        fleetgen/config-checksum: '243609a475aabe3ab6d494b26817f69c9bf733ec18532de3e71de05c2bf87c2b'
    spec:
      containers:
      - name: main
        envFrom:
        - configMapRef:
            name: chat
        image: registry.example.com/chat:2.31.4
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
