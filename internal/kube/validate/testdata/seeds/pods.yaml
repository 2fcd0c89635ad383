apiVersion: v1
kind: Pod
metadata:
  name: containers
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "10"
    container.apparmor.security.beta.kubernetes.io/proxy: runtime/default
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 20
  activeDeadlineSeconds: 600
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}, {name: nic, resourceClaimName: nic}]
  initContainers:
    - {name: setup, image: "example.com/setup:1"}
    - {name: proxy, image: "example.com/proxy:1", restartPolicy: Always, startupProbe: {tcpSocket: {port: 15000}}}
  containers:
    - name: main
      image: example.com/web:1
      imagePullPolicy: Always
      terminationMessagePolicy: FallbackToLogsOnError
      resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
      ports:
        - {name: http, containerPort: 8080, hostPort: 8080, protocol: TCP}
        - {name: admin, containerPort: 8081, hostPort: 8081}
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
        - {name: COLOUR, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token}}}
      envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: login}}]
      resources:
        requests: {cpu: 100m, memory: 64Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
        limits: {cpu: 1, memory: 128Mi, ephemeral-storage: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
        claims: [{name: gpu, request: large}]
      livenessProbe:
        httpGet: {path: /live, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 1
        timeoutSeconds: 2
        periodSeconds: 5
        successThreshold: 1
        failureThreshold: 3
        terminationGracePeriodSeconds: 5
      readinessProbe: {grpc: {port: 9000}, successThreshold: 2}
      startupProbe: {exec: {command: [ready]}}
      lifecycle:
        postStart: {httpGet: {port: 8080}}
        preStop: {sleep: {seconds: 5}}
---
apiVersion: v1
kind: Pod
metadata: {name: placed, labels: {app: web}}
spec:
  containers: [{name: main, image: "example.com/web:1"}]
  nodeSelector: {kubernetes.io/os: linux}
  schedulingGates: [{name: example.com/quota}]
  readinessGates: [{conditionType: example.com/balanced}]
  imagePullSecrets: [{name: registry}]
  hostname: web
  subdomain: shop
  hostAliases: [{ip: 192.0.2.1, hostnames: [db.example.com]}]
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [example.com.], options: [{name: ndots, value: "2"}]}
  tolerations:
    - {key: dedicated, operator: Equal, value: shop, effect: NoSchedule}
    - {key: example.com/draining, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [pod-template-hash]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: In, values: [ssd]}, {key: cores, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: spot, operator: NotIn, values: ["yes"]}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: cache}}
          namespaces: [shop]
          namespaceSelector: {matchLabels: {team: shop}}
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: confined}
spec:
  os: {name: linux}
  nodeName: node-1
  hostUsers: false
  shareProcessNamespace: true
  resources: {requests: {cpu: 500m}, limits: {cpu: 1, memory: 1Gi}}
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [2000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seccompProfile: {type: RuntimeDefault}
    appArmorProfile: {type: RuntimeDefault}
    sysctls: [{name: net.core.somaxconn, value: "1024"}]
  containers:
    - name: main
      image: example.com/web:1
      resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: 200m}}
      securityContext:
        runAsUser: 1001
        runAsGroup: 1001
        privileged: false
        allowPrivilegeEscalation: false
        procMount: Unmasked
        capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
        seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
        appArmorProfile: {type: Localhost, localhostProfile: web}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web}
  containers:
    - {name: main, image: "example.com/web:1", securityContext: {windowsOptions: {hostProcess: true}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: volumes}
template:
  metadata: {labels: {app: web}}
  spec:
    containers:
      - name: main
        image: example.com/web:1
        volumeMounts:
          - {name: scratch, mountPath: /tmp, subPath: web, mountPropagation: HostToContainer}
          - {name: settings, mountPath: /etc/web, subPathExpr: $(MODE), readOnly: true, recursiveReadOnly: Enabled}
        volumeDevices: [{name: disk, devicePath: /dev/data}]
    volumes:
      - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
      - {name: disk, persistentVolumeClaim: {claimName: disk}}
      - name: settings
        configMap: {name: settings, defaultMode: 420, items: [{key: colour, path: colour.txt, mode: 256}]}
      - {name: login, secret: {secretName: login, defaultMode: 256, items: [{key: token, path: token}]}}
      - name: about
        downwardAPI:
          defaultMode: 420
          items:
            - {path: labels, mode: 256, fieldRef: {fieldPath: metadata.labels}}
            - {path: cpu, resourceFieldRef: {containerName: main, resource: limits.cpu, divisor: 1m}}
      - name: all
        projected:
          defaultMode: 420
          sources:
            - serviceAccountToken: {path: token, expirationSeconds: 3600}
            - configMap: {name: settings, items: [{key: ca, path: ca.crt}]}
            - secret: {name: login, items: [{key: user, path: user}]}
            - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      - {name: share, nfs: {server: nfs.example.com, path: /share}}
      - {name: vault, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: login}}}
      - name: cache
        ephemeral:
          volumeClaimTemplate:
            metadata: {labels: {app: web}}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: disks}
template:
  spec:
    containers: [{name: main, image: "example.com/web:1"}]
    volumes:
      - {name: gce, gcePersistentDisk: {pdName: data, partition: 1}}
      - {name: aws, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
      - {name: azure-file, azureFile: {secretName: login, shareName: data}}
      - {name: azure-disk, azureDisk: {diskName: data, diskURI: /subscriptions/a, kind: Managed, cachingMode: None}}
      - {name: iscsi, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.com.example:data", lun: 0}}
      - {name: fc, fc: {targetWWNs: ["500a0982991b8dc5"], lun: 1}}
      - {name: rbd, rbd: {monitors: ["192.0.2.1:6789"], image: data}}
      - {name: cephfs, cephfs: {monitors: ["192.0.2.1:6789"]}}
      - {name: cinder, cinder: {volumeID: data, secretRef: {name: login}}}
      - {name: gluster, glusterfs: {endpoints: gluster, path: data}}
      - {name: git, gitRepo: {repository: "https://example.com/web.git", directory: web}}
      - {name: flex, flexVolume: {driver: example.com/disk, options: {size: large}}}
      - {name: vsphere, vsphereVolume: {volumePath: data.vmdk}}
      - {name: portworx, portworxVolume: {volumeID: data}}
