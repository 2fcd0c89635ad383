# Seeds at the edges of the Pod Security levels, which also leave most fields to their defaults.
apiVersion: v1
kind: Pod
metadata: {name: restricted, labels: {app: a}}
spec:
  hostNetwork: false
  hostPID: false
  hostUsers: true
  restartPolicy: Never
  securityContext:
    runAsNonRoot: true
    runAsUser: 1
    seccompProfile: {type: RuntimeDefault}
    sysctls: [{name: net.ipv4.ip_local_reserved_ports, value: "1"}]
  containers:
    - name: main
      image: example.com:5000/main
      ports: [{containerPort: 80, hostPort: 0}]
      resources: {limits: {cpu: 0.5, memory: 1024Mi}}
      readinessProbe: {httpGet: {port: 80, host: ""}}
      securityContext:
        privileged: false
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
  volumes: [{name: bare}, {name: settings, configMap: {name: a}}]
---
apiVersion: v1
kind: Pod
metadata: {name: privileged}
spec:
  hostNetwork: true
  serviceAccount: old
  initContainers: [{name: first, image: "first:latest", securityContext: {privileged: true, runAsUser: 0}}]
  containers: [{name: main, image: "main:1", ports: [{containerPort: 80}]}]
  volumes: [{name: host, hostPath: {path: /var}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: baseline, labels: {app: a}}
spec:
  replicas: 2
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      hostIPC: false
      containers:
        - name: main
          image: main:1
          env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
          livenessProbe: {grpc: {port: 80}}
          securityContext: {capabilities: {add: [CHOWN]}, seLinuxOptions: {type: container_t}}
      volumes: [{name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: stateful}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: main, image: "main:latest"}]}}
  volumeClaimTemplates:
    - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: daemon}
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {hostPID: true, containers: [{name: main, image: main}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: job}
spec:
  template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: main, image: "main:1"}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron}
spec:
  schedule: "@daily"
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          containers:
            - {name: main, image: "main:1", securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
