# The kinds of which only the types and the metadata are checked.
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Endpoints, metadata: {name: a}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 1}]}]}
  - {apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, max: {cpu: "2"}}]}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {pods: "10"}}}
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: a}
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}
  - {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: a}, spec: {controller: example.com/a}}
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: a}
    addressType: IPv4
    endpoints: [{addresses: [192.0.2.1], conditions: {ready: true}}]
  - {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}, spec: {attachRequired: false}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: example.com/a}
  - {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: a}, driverName: a, parameters: {a: b}}
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata: {name: a, creationTimestamp: "2030-01-31T12:00:00Z"}
    spec: {renewTime: "2030-01-31T12:00:00.000000Z"}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a}, handler: a}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: 10}
  - apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: FlowSchema
    metadata: {name: a}
    spec: {priorityLevelConfiguration: {name: a}}
  - apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: PriorityLevelConfiguration
    metadata: {name: a}
    spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
  - {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: a}}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: a}
    webhooks:
      - name: a.example.com
        sideEffects: None
        admissionReviewVersions: [v1]
        clientConfig: {service: {namespace: a, name: a}, caBundle: eA==}
        rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: a}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
      validations: [{expression: "true"}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: a}
    spec: {policyName: a, validationActions: [Deny]}
  - apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: {name: v1.example.com}
    spec: {group: example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          storage: true
          subresources: {status: {}}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                size: {type: number, default: 1, maximum: 1.5, enum: [1]}
                tags: {type: array, items: {type: string}}
                notes: {type: object, additionalProperties: {type: string}}
