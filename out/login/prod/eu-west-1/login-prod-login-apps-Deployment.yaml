apiVersion: apps/v1
kind: Deployment
metadata:
  name: login
  namespace: login-prod
  labels:
    app.kubernetes.io/name: login
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: login
  template:
    metadata:
      labels:
        app.kubernetes.io/name: login
      annotations:
        fleetgen/config-checksum: '0c07ecb48065fac8607cce4fc4306c00c55476985ca053d58e8e406025db9c60'
    spec:
      containers:
      - name: main
        env:
        - name: SIGNING_KEY
          valueFrom:
            secretKeyRef:
              name: login-keys
              key: signing
        envFrom:
        - configMapRef:
            name: login
        image: registry.example.com/login:4.12.0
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
