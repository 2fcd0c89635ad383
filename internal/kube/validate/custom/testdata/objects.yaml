apiVersion: example.com/v1
kind: Scalar
metadata: {name: scalar, labels: {example.com/team: red}}
spec:
  description: some text
  mode: fast
  code: abc-1
  level: 2
  count: 5
  small: 7
  large: 10
  ratio: 0.5
  weight: 1.5
  enabled: true
  note: text
  port: http
  since: "2024-01-02T03:04:05Z"
  day: "2024-01-02"
  every: 5m
  blob: aGVsbG8=
  address: 192.0.2.1
  network: 192.0.2.0/24
  id: 123e4567-e89b-12d3-a456-426614174000
  short: abc
  free: abc
---
apiVersion: example.com/v1
kind: Shape
metadata:
  name: shape
  annotations: {example.com/note: text}
  finalizers: [example.com/keep]
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: owner, uid: abc}]
spec:
  replicas: 2
  tags: [a, b]
  steps: [1, null]
  ports: [{port: 53, name: a}, {port: 53, protocol: UDP}]
  limits: {a.b/c: {max: 2}}
  anyKeys: {a: 1}
  closed: {}
  open: {size: 1, by: a=b, other: {deep: true}, inner: {known: text}}
  anything: [1, {a: b}]
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: inner, labels: {a: b}}, data: {a: b}}
  typed: {apiVersion: example.com/v1, kind: Inner, spec: {size: 1}}
  source: {git: repo, ref: main}
status: {replicas: 1}
---
apiVersion: example.com/v1
kind: Rule
metadata: {name: rule}
spec:
  low: 1
  high: 2
  password: long-enough-to-pass
  url: https://example.com
  x-size: 1Gi
  timeout: 5m
  fixed: text
  phase: new
  hosts: [{ip: 192.0.2.1}, {ip: 192.0.2.2}]
  weights: {a: 1, b: 0.5}
status: {seen: 1}
---
apiVersion: example.com/v2
kind: Rule
metadata: {name: second}
spec: {low: text}
other: {a: 1}
