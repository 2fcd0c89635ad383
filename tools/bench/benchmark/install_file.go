package benchmark

import (
	"fmt"
	"strings"
)

const controllers = 3

// installFile returns an operator's manifests of at least that many bytes: a few workloads, and CRDs of about
// 70 to 700 KB that are mostly descriptions, as generated ones are.
func installFile(bytes int) string {
	var file strings.Builder
	for i := range controllers {
		fmt.Fprintf(&file, controllerYAML, i)
	}
	for i := 0; file.Len() < bytes; i++ {
		fmt.Fprintf(&file, crdYAML, i)
		end := min(bytes, file.Len()+(1+i*3%10)*70_000)
		for section := 0; section == 0 || file.Len() < end; section++ {
			writeSchema(&file, strings.Repeat(" ", 14), fmt.Sprintf("section%d", section), 3)
		}
	}
	return file.String()
}

// writeSchema writes the schema of an object with objects that many levels deep in it.
func writeSchema(file *strings.Builder, indent, name string, depth int) {
	for line := range strings.Lines(fmt.Sprintf(objectSchemaYAML, name)) {
		file.WriteString(indent + line)
	}
	for child := 0; child < 2 && depth > 0; child++ {
		writeSchema(file, indent+"    ", fmt.Sprintf("%sPart%d", name, child), depth-1)
	}
}

const objectSchemaYAML = `%[1]s:
  description: |-
    Settings of %[1]s. The controller reads them each time that it reconciles,
    and restarts the containers that they concern.

    More: https://operator.example.com/reference#%[1]s
  type: object
  required:
  - name
  x-kubernetes-map-type: atomic
  properties:
    name:
      description: The name under which %[1]s is shown in the status, and in the
        events that the controller records.
      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
      type: string
    mode:
      default: Auto
      description: 'How changes are applied: at once, or when asked.'
      enum:
      - Auto
      - Manual
      type: string
    limit:
      anyOf:
      - type: integer
      - type: string
      description: |-
        The most that it may use, as a count or as a share of the whole.
        If unset, the limit of the enclosing section applies.
      x-kubernetes-int-or-string: true
`

const crdYAML = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widget%[1]ds.operator.example.com
  labels:
    app.kubernetes.io/part-of: operator
spec:
  group: operator.example.com
  names:
    kind: Widget%[1]d
    plural: widget%[1]ds
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              containers:
                description: Further containers for the pod template, each with its own image.
                type: array
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
`

const controllerYAML = `---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: controller%[1]d
  namespace: operator
  labels:
    app.kubernetes.io/part-of: operator
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: controller%[1]d
  namespace: operator
  labels:
    app.kubernetes.io/part-of: operator
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: controller%[1]d
  template:
    metadata:
      labels:
        app.kubernetes.io/name: controller%[1]d
        app.kubernetes.io/part-of: operator
    spec:
      serviceAccountName: controller%[1]d
      containers:
      - name: controller
        image: registry.example.com/operator:1.0.0
        args:
        - --leader-elect
        ports:
        - name: metrics
          containerPort: 8080
`
