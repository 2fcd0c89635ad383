# `fleetgen lint` holds every leaf below this file to it. It is not deployed.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: prod-containers
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: ["", apps, batch]
        apiVersions: ["*"]
        operations: [CREATE]
        resources: [pods, deployments, statefulsets, daemonsets, replicasets, jobs, cronjobs]
  matchConditions:
    - name: prod
      expression: fleet.env == 'prod'
  variables:
    - name: pod
      expression: >-
        object.kind == 'Pod' ? object.spec :
        object.kind == 'CronJob' ? object.spec.jobTemplate.spec.template.spec :
        object.spec.template.spec
    - name: containers
      expression: variables.pod.?initContainers.orValue([]) + variables.pod.containers
  validations:
    - expression: variables.containers.all(c, c.resources.?limits.?memory.hasValue())
      message: every container in prod needs a memory limit
    - expression: variables.containers.all(c, c.image.matches(':[^/]+$') && !c.image.endsWith(':latest'))
      message: every image in prod needs a digest, or a tag other than latest
    - expression: variables.containers.all(c, !c.?securityContext.?privileged.orValue(false))
      message: no container in prod may be privileged
