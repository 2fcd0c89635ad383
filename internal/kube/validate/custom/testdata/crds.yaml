# Between them, these CRDs use every feature that a structural schema has.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scalars.example.com}
spec:
  group: example.com
  names: {kind: Scalar, plural: scalars}
  scope: Cluster
  versions:
  - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: Prose.
        required: [spec]
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 40}}}
          spec:
            type: object
            required: [mode, description]
            properties:
              description: {type: string, description: Prose., minLength: 2, maxLength: 12}
              mode: {type: string, enum: [fast, safe], default: safe}
              code: {type: string, pattern: '^[a-z]+-[0-9]$', title: Prose., example: Prose.}
              level: {type: integer, enum: [1, 2, 3]}
              count: {type: integer, minimum: 1, maximum: 100}
              small: {type: integer, format: int32}
              large: {type: integer, format: int64, multipleOf: 5}
              ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: true}
              weight: {type: number, format: float}
              enabled: {type: boolean}
              note: {type: string, nullable: true}
              port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[a-z]+$'}
              since: {type: string, format: date-time}
              day: {type: string, format: date}
              every: {type: string, format: duration}
              blob: {type: string, format: byte}
              address: {type: string, format: ipv4}
              network: {type: string, format: cidr}
              id: {type: string, format: uuid}
              short: {type: string, format: k8s-short-name}
              free: {type: string, format: made-up}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shapes.example.com}
spec:
  group: example.com
  names: {kind: Shape, plural: shapes}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .spec.open.by}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, required: [phase], properties: {phase: {type: string}, replicas: {type: integer}}}
          spec:
            type: object
            properties:
              replicas: {type: integer}
              tags: {type: array, x-kubernetes-list-type: set, minItems: 1, maxItems: 3, items: {type: string}}
              steps: {type: array, x-kubernetes-list-type: atomic, items: {type: integer, nullable: true}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string}}
              limits:
                type: object
                minProperties: 1
                maxProperties: 2
                x-kubernetes-map-type: atomic
                additionalProperties: {type: object, properties: {max: {type: integer, default: 1}}}
              anyKeys: {type: object, additionalProperties: true}
              closed: {type: object}
              open:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties: {size: {type: integer}, inner: {type: object, properties: {known: {type: string}}}}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              typed:
                type: object
                x-kubernetes-embedded-resource: true
                properties: {spec: {type: object, properties: {size: {type: integer}}}}
              source:
                type: object
                properties: {git: {type: string}, image: {type: string}, ref: {type: string}}
                oneOf: [{required: [git]}, {required: [image]}]
                anyOf: [{required: [ref]}, {required: [image]}]
                allOf: [{properties: {ref: {minLength: 2}}}]
                not: {required: [ref], properties: {ref: {enum: ['']}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rules.example.com}
spec:
  group: example.com
  names: {kind: Rule, plural: rules}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: "self.metadata.name.size() <= 50", message: the name is too long}
        properties:
          status: {type: object, properties: {seen: {type: integer, minimum: 0}}}
          spec:
            type: object
            default: {low: 1, high: 1, x-size: 1}
            x-kubernetes-validations:
            - {rule: self.low <= self.high, fieldPath: .low}
            - {rule: has(self.url) || has(self.x__dash__size), reason: FieldValueRequired, message: 'needs "url"'}
            - rule: "!has(self.password) || self.password.size() >= 12"
              messageExpression: "'too short: ' + self.password"
            properties:
              low: {type: integer}
              high: {type: integer, default: 10}
              password: {type: string, maxLength: 64}
              url:
                type: string
                maxLength: 100
                x-kubernetes-validations: [{rule: url(self).getScheme() == 'https'}]
              x-size:
                x-kubernetes-int-or-string: true
                x-kubernetes-validations: [{rule: "type(self) == int ? self > 0 : isQuantity(self)"}]
              timeout:
                type: string
                format: duration
                x-kubernetes-validations: [{rule: self < duration('1h'), reason: FieldValueForbidden}]
              fixed: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
              phase:
                type: string
                maxLength: 20
                x-kubernetes-validations: [{rule: oldSelf.hasValue() || self == 'new', optionalOldSelf: true}]
              hosts:
                type: array
                maxItems: 4
                x-kubernetes-validations:
                - {rule: "self.all(a, self.exists_one(b, a.ip == b.ip))", reason: FieldValueDuplicate}
                items:
                  type: object
                  properties: {ip: {type: string, maxLength: 45, x-kubernetes-validations: [{rule: isIP(self)}]}}
              weights:
                type: object
                maxProperties: 4
                additionalProperties: {type: number, x-kubernetes-validations: [{rule: self >= 0.5}]}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties: {spec: {type: object, properties: {low: {type: string}}}}
