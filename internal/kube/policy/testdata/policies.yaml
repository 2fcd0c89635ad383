# Each entry becomes a policy and a binding. Unless it says otherwise, it matches all that is created, and warns.
replicas:
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments, statefulsets]}]}
    validations: [{expression: "object.spec.replicas >= 2", messageExpression: "'only ' + string(object.spec.replicas)"}]
pull:
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [apps, batch], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]}
    matchConditions: [{name: template, expression: "has(object.spec.template)"}]
    variables: [{name: all, expression: object.spec.template.spec.containers}]
    validations:
      - {expression: "variables.all.all(c, c.imagePullPolicy != 'Always')", message: pulls}
      - {expression: "variables.all.all(c, has(c.resources.limits))", message: limits, messageExpression: "string(object.absent)"}
requests:
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: ["pods/*"]}]}
    validations:
      - expression: object.spec.containers.all(c, quantity(c.resources.?requests.?memory.orValue('0')).isGreaterThan(quantity('1Mi')))
        message: small
fails:
  policy:
    validations: [{expression: "object.spec.type == 'ClusterIP'", message: exposed}]
ignores:
  policy:
    failurePolicy: Ignore
    validations: [{expression: "object.spec.type == 'ClusterIP'", message: exposed}]
condition-fails:
  policy:
    matchConditions: [{name: a, expression: "object.spec.suspend == true"}, {name: b, expression: "has(object.spec)"}]
    validations: [{expression: "false", message: suspended}]
condition-ignored:
  policy:
    failurePolicy: Ignore
    matchConditions: [{name: a, expression: "object.spec.suspend == false"}]
    validations: [{expression: "false", message: running}]
condition-on-namespace:
  policy:
    matchConditions: [{name: a, expression: "namespaceObject == null"}]
    validations: [{expression: "object.kind != 'Pod'", message: pod}]
excluded:
  policy:
    validations: [{expression: "false", message: included}]
  binding:
    matchResources:
      excludeResourceRules:
        - {apiGroups: ["", apps], apiVersions: ["*"], operations: ["*"], resources: [pods, deployments, "services/status"]}
        - {apiGroups: ["*"], apiVersions: ["*"], operations: [UPDATE], resources: ["*"]}
        - {apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], scope: Cluster}
plurals:
  policy:
    validations: [{expression: "false", messageExpression: "request.resource.resource + ' ' + request.?namespace.orValue('-')"}]
  binding:
    matchResources: {namespaceSelector: {matchExpressions: [{key: tier, operator: NotIn, values: [gold]}]}}
selected:
  policy:
    validations: [{expression: "oldObject != null", message: selected}]
  binding:
    matchResources:
      objectSelector: {matchExpressions: [{key: app, operator: Exists}]}
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: gold}}
namespace:
  policy:
    validations: [{expression: "namespaceObject == null || namespaceObject.metadata.labels.tier == 'gold'", message: tier}]
params-by-name:
  policy:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: "object.kind != params.data.kind", messageExpression: string(params.metadata.namespace)}]
  binding:
    paramRef: {name: forbidden, parameterNotFoundAction: Deny}
    matchResources: {resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], scope: Namespaced}]}
params-by-label:
  policy:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: "object.kind != params.data.kind", messageExpression: "'no ' + params.data.kind"}]
  binding:
    paramRef: {namespace: gold, selector: {matchLabels: {params: "yes"}}, parameterNotFoundAction: Deny}
no-params:
  policy:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: "params == null", message: given}]
costly:
  policy:
    matchConstraints:
      resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps], resourceNames: [costly]}]
    variables: [{name: letters, expression: "object.data.text.split('')"}]
    validations: [{expression: "variables.letters.all(a, !object.data.text.contains(object.data.text + a))", message: dear}]
denies:
  policy:
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets, services]}]}
    validations: [{expression: "object.?type.orValue('') != 'Opaque' && object.?spec.?type.orValue('') != 'NodePort'", message: denied}]
  binding:
    validationActions: [Deny]
