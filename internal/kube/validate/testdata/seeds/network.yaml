apiVersion: v1
kind: Service
metadata:
  name: web
  labels: {app.kubernetes.io/name: web, tier: front}
  annotations: {example.com/owner: shop, service.kubernetes.io/topology-mode: Auto}
spec:
  selector: {app: web}
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/h2c}
    - {name: stats, port: 81, targetPort: 9102, protocol: TCP}
---
apiVersion: v1
kind: Service
metadata: {name: edge}
spec:
  type: LoadBalancer
  selector: {app: edge}
  externalTrafficPolicy: Local
  healthCheckNodePort: 30011
  allocateLoadBalancerNodePorts: true
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports:
    - {name: dns, port: 53, protocol: UDP, nodePort: 30010}
    - {name: dns-tcp, port: 53, protocol: TCP, nodePort: 30010}
---
apiVersion: v1
kind: Service
metadata: {name: fixed}
spec:
  type: NodePort
  clusterIP: 10.0.0.9
  clusterIPs: [10.0.0.9]
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  externalIPs: [192.0.2.7]
  ports: [{port: 443, nodePort: 30000}]
---
apiVersion: v1
kind: Service
metadata: {name: peers}
spec: {type: ClusterIP, clusterIP: None, publishNotReadyAddresses: true, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: elsewhere}
spec: {type: ExternalName, externalName: db.example.com}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations: {kubernetes.io/ingress.class: public}
spec:
  ingressClassName: public
  tls: [{hosts: [shop.example.com, "*.example.com"], secretName: web-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
          - {path: /health, pathType: Exact, backend: {service: {name: web, port: {number: 81}}}}
    - host: "*.example.com"
      http:
        paths:
          - path: /static/.*
            pathType: ImplementationSpecific
            backend: {resource: {apiGroup: example.com, kind: Bucket, name: static}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: fallback}
spec:
  defaultBackend: {service: {name: web, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {matchLabels: {app: web}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [shop, edge]}]}
          podSelector: {matchExpressions: [{key: example.com/client, operator: Exists}]}
        - ipBlock: {cidr: 192.0.2.0/23, except: [192.0.2.128/25]}
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: "2001:db8::/32"}}, {podSelector: {}}]
      ports: [{port: 5000, endPort: 5010, protocol: UDP}]
