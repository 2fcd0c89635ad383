// Code generated from Kubernetes v1.34.3 by fleetgen. DO NOT EDIT.

package kinds

func typeOfKind(groupKind string) string {
	switch groupKind {
	case "/Binding":
		return "api.core.v1.Binding"
	case "/ComponentStatus":
		return "api.core.v1.ComponentStatus"
	case "/ConfigMap":
		return "api.core.v1.ConfigMap"
	case "/Endpoints":
		return "api.core.v1.Endpoints"
	case "/Event":
		return "api.core.v1.Event"
	case "/LimitRange":
		return "api.core.v1.LimitRange"
	case "/Namespace":
		return "api.core.v1.Namespace"
	case "/Node":
		return "api.core.v1.Node"
	case "/PersistentVolume":
		return "api.core.v1.PersistentVolume"
	case "/PersistentVolumeClaim":
		return "api.core.v1.PersistentVolumeClaim"
	case "/Pod":
		return "api.core.v1.Pod"
	case "/PodTemplate":
		return "api.core.v1.PodTemplate"
	case "/ReplicationController":
		return "api.core.v1.ReplicationController"
	case "/ResourceQuota":
		return "api.core.v1.ResourceQuota"
	case "/Secret":
		return "api.core.v1.Secret"
	case "/Service":
		return "api.core.v1.Service"
	case "/ServiceAccount":
		return "api.core.v1.ServiceAccount"
	case "admissionregistration.k8s.io/MutatingWebhookConfiguration":
		return "api.admissionregistration.v1.MutatingWebhookConfiguration"
	case "admissionregistration.k8s.io/ValidatingAdmissionPolicy":
		return "api.admissionregistration.v1.ValidatingAdmissionPolicy"
	case "admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding":
		return "api.admissionregistration.v1.ValidatingAdmissionPolicyBinding"
	case "admissionregistration.k8s.io/ValidatingWebhookConfiguration":
		return "api.admissionregistration.v1.ValidatingWebhookConfiguration"
	case "apiextensions.k8s.io/CustomResourceDefinition":
		return "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinition"
	case "apiregistration.k8s.io/APIService":
		return "kube-aggregator.pkg.apis.apiregistration.v1.APIService"
	case "apps/ControllerRevision":
		return "api.apps.v1.ControllerRevision"
	case "apps/DaemonSet":
		return "api.apps.v1.DaemonSet"
	case "apps/Deployment":
		return "api.apps.v1.Deployment"
	case "apps/ReplicaSet":
		return "api.apps.v1.ReplicaSet"
	case "apps/StatefulSet":
		return "api.apps.v1.StatefulSet"
	case "authentication.k8s.io/SelfSubjectReview":
		return "api.authentication.v1.SelfSubjectReview"
	case "authentication.k8s.io/TokenReview":
		return "api.authentication.v1.TokenReview"
	case "authorization.k8s.io/LocalSubjectAccessReview":
		return "api.authorization.v1.LocalSubjectAccessReview"
	case "authorization.k8s.io/SelfSubjectAccessReview":
		return "api.authorization.v1.SelfSubjectAccessReview"
	case "authorization.k8s.io/SelfSubjectRulesReview":
		return "api.authorization.v1.SelfSubjectRulesReview"
	case "authorization.k8s.io/SubjectAccessReview":
		return "api.authorization.v1.SubjectAccessReview"
	case "autoscaling/HorizontalPodAutoscaler":
		return "api.autoscaling.v2.HorizontalPodAutoscaler"
	case "batch/CronJob":
		return "api.batch.v1.CronJob"
	case "batch/Job":
		return "api.batch.v1.Job"
	case "certificates.k8s.io/CertificateSigningRequest":
		return "api.certificates.v1.CertificateSigningRequest"
	case "coordination.k8s.io/Lease":
		return "api.coordination.v1.Lease"
	case "discovery.k8s.io/EndpointSlice":
		return "api.discovery.v1.EndpointSlice"
	case "events.k8s.io/Event":
		return "api.events.v1.Event"
	case "flowcontrol.apiserver.k8s.io/FlowSchema":
		return "api.flowcontrol.v1.FlowSchema"
	case "flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration":
		return "api.flowcontrol.v1.PriorityLevelConfiguration"
	case "networking.k8s.io/IPAddress":
		return "api.networking.v1.IPAddress"
	case "networking.k8s.io/Ingress":
		return "api.networking.v1.Ingress"
	case "networking.k8s.io/IngressClass":
		return "api.networking.v1.IngressClass"
	case "networking.k8s.io/NetworkPolicy":
		return "api.networking.v1.NetworkPolicy"
	case "networking.k8s.io/ServiceCIDR":
		return "api.networking.v1.ServiceCIDR"
	case "node.k8s.io/RuntimeClass":
		return "api.node.v1.RuntimeClass"
	case "policy/PodDisruptionBudget":
		return "api.policy.v1.PodDisruptionBudget"
	case "rbac.authorization.k8s.io/ClusterRole":
		return "api.rbac.v1.ClusterRole"
	case "rbac.authorization.k8s.io/ClusterRoleBinding":
		return "api.rbac.v1.ClusterRoleBinding"
	case "rbac.authorization.k8s.io/Role":
		return "api.rbac.v1.Role"
	case "rbac.authorization.k8s.io/RoleBinding":
		return "api.rbac.v1.RoleBinding"
	case "resource.k8s.io/DeviceClass":
		return "api.resource.v1.DeviceClass"
	case "resource.k8s.io/ResourceClaim":
		return "api.resource.v1.ResourceClaim"
	case "resource.k8s.io/ResourceClaimTemplate":
		return "api.resource.v1.ResourceClaimTemplate"
	case "resource.k8s.io/ResourceSlice":
		return "api.resource.v1.ResourceSlice"
	case "scheduling.k8s.io/PriorityClass":
		return "api.scheduling.v1.PriorityClass"
	case "storage.k8s.io/CSIDriver":
		return "api.storage.v1.CSIDriver"
	case "storage.k8s.io/CSINode":
		return "api.storage.v1.CSINode"
	case "storage.k8s.io/CSIStorageCapacity":
		return "api.storage.v1.CSIStorageCapacity"
	case "storage.k8s.io/StorageClass":
		return "api.storage.v1.StorageClass"
	case "storage.k8s.io/VolumeAttachment":
		return "api.storage.v1.VolumeAttachment"
	case "storage.k8s.io/VolumeAttributesClass":
		return "api.storage.v1.VolumeAttributesClass"
	}
	return ""
}

func fieldOfType(of, name string) Schema {
	switch of {
	case "api.admissionregistration.v1.AuditAnnotation":
		switch name {
		case "key", "valueExpression":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.ExpressionWarning":
		switch name {
		case "fieldRef", "warning":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.MatchCondition", "api.admissionregistration.v1.Variable":
		switch name {
		case "expression", "name":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.MatchResources":
		switch name {
		case "excludeResourceRules", "resourceRules":
			return Schema{of: "api.admissionregistration.v1.NamedRuleWithOperations"}
		case "matchPolicy":
			return Schema{of: "scalar"}
		case "namespaceSelector", "objectSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.admissionregistration.v1.MutatingWebhook":
		switch name {
		case "admissionReviewVersions", "failurePolicy", "matchPolicy", "name", "reinvocationPolicy", "sideEffects", "timeoutSeconds":
			return Schema{of: "scalar"}
		case "clientConfig":
			return Schema{of: "api.admissionregistration.v1.WebhookClientConfig"}
		case "matchConditions":
			return Schema{of: "api.admissionregistration.v1.MatchCondition", keys: "name"}
		case "namespaceSelector", "objectSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "rules":
			return Schema{of: "api.admissionregistration.v1.RuleWithOperations"}
		}
	case "api.admissionregistration.v1.MutatingWebhookConfiguration":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "webhooks":
			return Schema{of: "api.admissionregistration.v1.MutatingWebhook", keys: "name"}
		}
	case "api.admissionregistration.v1.NamedRuleWithOperations":
		switch name {
		case "apiGroups", "apiVersions", "operations", "resourceNames", "resources", "scope":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.ParamKind":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.ParamRef":
		switch name {
		case "name", "namespace", "parameterNotFoundAction":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.admissionregistration.v1.RuleWithOperations":
		switch name {
		case "apiGroups", "apiVersions", "operations", "resources", "scope":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.ServiceReference", "apiextensions-apiserver.pkg.apis.apiextensions.v1.ServiceReference":
		switch name {
		case "name", "namespace", "path", "port":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.TypeChecking":
		switch name {
		case "expressionWarnings":
			return Schema{of: "api.admissionregistration.v1.ExpressionWarning"}
		}
	case "api.admissionregistration.v1.ValidatingAdmissionPolicy":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.admissionregistration.v1.ValidatingAdmissionPolicySpec"}
		case "status":
			return Schema{of: "api.admissionregistration.v1.ValidatingAdmissionPolicyStatus"}
		}
	case "api.admissionregistration.v1.ValidatingAdmissionPolicyBinding":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec"}
		}
	case "api.admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec":
		switch name {
		case "matchResources":
			return Schema{of: "api.admissionregistration.v1.MatchResources"}
		case "paramRef":
			return Schema{of: "api.admissionregistration.v1.ParamRef"}
		case "policyName":
			return Schema{of: "scalar"}
		case "validationActions":
			return Schema{of: "scalar", set: true}
		}
	case "api.admissionregistration.v1.ValidatingAdmissionPolicySpec":
		switch name {
		case "auditAnnotations":
			return Schema{of: "api.admissionregistration.v1.AuditAnnotation"}
		case "failurePolicy":
			return Schema{of: "scalar"}
		case "matchConditions":
			return Schema{of: "api.admissionregistration.v1.MatchCondition", keys: "name"}
		case "matchConstraints":
			return Schema{of: "api.admissionregistration.v1.MatchResources"}
		case "paramKind":
			return Schema{of: "api.admissionregistration.v1.ParamKind"}
		case "validations":
			return Schema{of: "api.admissionregistration.v1.Validation"}
		case "variables":
			return Schema{of: "api.admissionregistration.v1.Variable", keys: "name"}
		}
	case "api.admissionregistration.v1.ValidatingAdmissionPolicyStatus":
		switch name {
		case "conditions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.Condition", keys: "type"}
		case "observedGeneration":
			return Schema{of: "scalar"}
		case "typeChecking":
			return Schema{of: "api.admissionregistration.v1.TypeChecking"}
		}
	case "api.admissionregistration.v1.ValidatingWebhook":
		switch name {
		case "admissionReviewVersions", "failurePolicy", "matchPolicy", "name", "sideEffects", "timeoutSeconds":
			return Schema{of: "scalar"}
		case "clientConfig":
			return Schema{of: "api.admissionregistration.v1.WebhookClientConfig"}
		case "matchConditions":
			return Schema{of: "api.admissionregistration.v1.MatchCondition", keys: "name"}
		case "namespaceSelector", "objectSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "rules":
			return Schema{of: "api.admissionregistration.v1.RuleWithOperations"}
		}
	case "api.admissionregistration.v1.ValidatingWebhookConfiguration":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "webhooks":
			return Schema{of: "api.admissionregistration.v1.ValidatingWebhook", keys: "name"}
		}
	case "api.admissionregistration.v1.Validation":
		switch name {
		case "expression", "message", "messageExpression", "reason":
			return Schema{of: "scalar"}
		}
	case "api.admissionregistration.v1.WebhookClientConfig":
		switch name {
		case "caBundle", "url":
			return Schema{of: "scalar"}
		case "service":
			return Schema{of: "api.admissionregistration.v1.ServiceReference"}
		}
	case "api.apps.v1.ControllerRevision":
		switch name {
		case "apiVersion", "kind", "revision":
			return Schema{of: "scalar"}
		case "data":
			return Schema{of: ""}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		}
	case "api.apps.v1.DaemonSet":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.apps.v1.DaemonSetSpec"}
		case "status":
			return Schema{of: "api.apps.v1.DaemonSetStatus"}
		}
	case "api.apps.v1.DaemonSetCondition", "api.apps.v1.ReplicaSetCondition", "api.apps.v1.StatefulSetCondition", "api.autoscaling.v2.HorizontalPodAutoscalerCondition", "api.core.v1.NamespaceCondition", "api.core.v1.ReplicationControllerCondition", "api.flowcontrol.v1.FlowSchemaCondition", "api.flowcontrol.v1.PriorityLevelConfigurationCondition", "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionCondition", "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceCondition":
		switch name {
		case "lastTransitionTime", "message", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.DaemonSetSpec":
		switch name {
		case "minReadySeconds", "revisionHistoryLimit":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		case "updateStrategy":
			return Schema{of: "api.apps.v1.DaemonSetUpdateStrategy"}
		}
	case "api.apps.v1.DaemonSetStatus":
		switch name {
		case "collisionCount", "currentNumberScheduled", "desiredNumberScheduled", "numberAvailable", "numberMisscheduled", "numberReady", "numberUnavailable", "observedGeneration", "updatedNumberScheduled":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.apps.v1.DaemonSetCondition", keys: "type"}
		}
	case "api.apps.v1.DaemonSetUpdateStrategy":
		switch name {
		case "rollingUpdate":
			return Schema{of: "api.apps.v1.RollingUpdateDaemonSet"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.Deployment":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.apps.v1.DeploymentSpec"}
		case "status":
			return Schema{of: "api.apps.v1.DeploymentStatus"}
		}
	case "api.apps.v1.DeploymentCondition", "api.certificates.v1.CertificateSigningRequestCondition":
		switch name {
		case "lastTransitionTime", "lastUpdateTime", "message", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.DeploymentSpec":
		switch name {
		case "minReadySeconds", "paused", "progressDeadlineSeconds", "replicas", "revisionHistoryLimit":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "strategy":
			return Schema{of: "api.apps.v1.DeploymentStrategy"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		}
	case "api.apps.v1.DeploymentStatus":
		switch name {
		case "availableReplicas", "collisionCount", "observedGeneration", "readyReplicas", "replicas", "terminatingReplicas", "unavailableReplicas", "updatedReplicas":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.apps.v1.DeploymentCondition", keys: "type"}
		}
	case "api.apps.v1.DeploymentStrategy":
		switch name {
		case "rollingUpdate":
			return Schema{of: "api.apps.v1.RollingUpdateDeployment"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.ReplicaSet":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.apps.v1.ReplicaSetSpec"}
		case "status":
			return Schema{of: "api.apps.v1.ReplicaSetStatus"}
		}
	case "api.apps.v1.ReplicaSetSpec":
		switch name {
		case "minReadySeconds", "replicas":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		}
	case "api.apps.v1.ReplicaSetStatus":
		switch name {
		case "availableReplicas", "fullyLabeledReplicas", "observedGeneration", "readyReplicas", "replicas", "terminatingReplicas":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.apps.v1.ReplicaSetCondition", keys: "type"}
		}
	case "api.apps.v1.RollingUpdateDaemonSet", "api.apps.v1.RollingUpdateDeployment":
		switch name {
		case "maxSurge", "maxUnavailable":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.RollingUpdateStatefulSetStrategy":
		switch name {
		case "maxUnavailable", "partition":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.StatefulSet":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.apps.v1.StatefulSetSpec"}
		case "status":
			return Schema{of: "api.apps.v1.StatefulSetStatus"}
		}
	case "api.apps.v1.StatefulSetOrdinals":
		switch name {
		case "start":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy":
		switch name {
		case "whenDeleted", "whenScaled":
			return Schema{of: "scalar"}
		}
	case "api.apps.v1.StatefulSetSpec":
		switch name {
		case "minReadySeconds", "podManagementPolicy", "replicas", "revisionHistoryLimit", "serviceName":
			return Schema{of: "scalar"}
		case "ordinals":
			return Schema{of: "api.apps.v1.StatefulSetOrdinals"}
		case "persistentVolumeClaimRetentionPolicy":
			return Schema{of: "api.apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		case "updateStrategy":
			return Schema{of: "api.apps.v1.StatefulSetUpdateStrategy"}
		case "volumeClaimTemplates":
			return Schema{of: "api.core.v1.PersistentVolumeClaim"}
		}
	case "api.apps.v1.StatefulSetStatus":
		switch name {
		case "availableReplicas", "collisionCount", "currentReplicas", "currentRevision", "observedGeneration", "readyReplicas", "replicas", "updateRevision", "updatedReplicas":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.apps.v1.StatefulSetCondition", keys: "type"}
		}
	case "api.apps.v1.StatefulSetUpdateStrategy":
		switch name {
		case "rollingUpdate":
			return Schema{of: "api.apps.v1.RollingUpdateStatefulSetStrategy"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.authentication.v1.SelfSubjectReview":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "status":
			return Schema{of: "api.authentication.v1.SelfSubjectReviewStatus"}
		}
	case "api.authentication.v1.SelfSubjectReviewStatus":
		switch name {
		case "userInfo":
			return Schema{of: "api.authentication.v1.UserInfo"}
		}
	case "api.authentication.v1.TokenReview":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.authentication.v1.TokenReviewSpec"}
		case "status":
			return Schema{of: "api.authentication.v1.TokenReviewStatus"}
		}
	case "api.authentication.v1.TokenReviewSpec":
		switch name {
		case "audiences", "token":
			return Schema{of: "scalar"}
		}
	case "api.authentication.v1.TokenReviewStatus":
		switch name {
		case "audiences", "authenticated", "error":
			return Schema{of: "scalar"}
		case "user":
			return Schema{of: "api.authentication.v1.UserInfo"}
		}
	case "api.authentication.v1.UserInfo":
		switch name {
		case "extra":
			return Schema{of: "map of array scalar"}
		case "groups", "uid", "username":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.FieldSelectorAttributes":
		switch name {
		case "rawSelector":
			return Schema{of: "scalar"}
		case "requirements":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.FieldSelectorRequirement"}
		}
	case "api.authorization.v1.LabelSelectorAttributes":
		switch name {
		case "rawSelector":
			return Schema{of: "scalar"}
		case "requirements":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelectorRequirement"}
		}
	case "api.authorization.v1.LocalSubjectAccessReview", "api.authorization.v1.SubjectAccessReview":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.authorization.v1.SubjectAccessReviewSpec"}
		case "status":
			return Schema{of: "api.authorization.v1.SubjectAccessReviewStatus"}
		}
	case "api.authorization.v1.NonResourceAttributes":
		switch name {
		case "path", "verb":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.NonResourceRule":
		switch name {
		case "nonResourceURLs", "verbs":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.ResourceAttributes":
		switch name {
		case "fieldSelector":
			return Schema{of: "api.authorization.v1.FieldSelectorAttributes"}
		case "group", "name", "namespace", "resource", "subresource", "verb", "version":
			return Schema{of: "scalar"}
		case "labelSelector":
			return Schema{of: "api.authorization.v1.LabelSelectorAttributes"}
		}
	case "api.authorization.v1.ResourceRule":
		switch name {
		case "apiGroups", "resourceNames", "resources", "verbs":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.SelfSubjectAccessReview":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.authorization.v1.SelfSubjectAccessReviewSpec"}
		case "status":
			return Schema{of: "api.authorization.v1.SubjectAccessReviewStatus"}
		}
	case "api.authorization.v1.SelfSubjectAccessReviewSpec":
		switch name {
		case "nonResourceAttributes":
			return Schema{of: "api.authorization.v1.NonResourceAttributes"}
		case "resourceAttributes":
			return Schema{of: "api.authorization.v1.ResourceAttributes"}
		}
	case "api.authorization.v1.SelfSubjectRulesReview":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.authorization.v1.SelfSubjectRulesReviewSpec"}
		case "status":
			return Schema{of: "api.authorization.v1.SubjectRulesReviewStatus"}
		}
	case "api.authorization.v1.SelfSubjectRulesReviewSpec":
		switch name {
		case "namespace":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.SubjectAccessReviewSpec":
		switch name {
		case "extra":
			return Schema{of: "map of array scalar"}
		case "groups", "uid", "user":
			return Schema{of: "scalar"}
		case "nonResourceAttributes":
			return Schema{of: "api.authorization.v1.NonResourceAttributes"}
		case "resourceAttributes":
			return Schema{of: "api.authorization.v1.ResourceAttributes"}
		}
	case "api.authorization.v1.SubjectAccessReviewStatus":
		switch name {
		case "allowed", "denied", "evaluationError", "reason":
			return Schema{of: "scalar"}
		}
	case "api.authorization.v1.SubjectRulesReviewStatus":
		switch name {
		case "evaluationError", "incomplete":
			return Schema{of: "scalar"}
		case "nonResourceRules":
			return Schema{of: "api.authorization.v1.NonResourceRule"}
		case "resourceRules":
			return Schema{of: "api.authorization.v1.ResourceRule"}
		}
	case "api.autoscaling.v2.ContainerResourceMetricSource":
		switch name {
		case "container", "name":
			return Schema{of: "scalar"}
		case "target":
			return Schema{of: "api.autoscaling.v2.MetricTarget"}
		}
	case "api.autoscaling.v2.ContainerResourceMetricStatus":
		switch name {
		case "container", "name":
			return Schema{of: "scalar"}
		case "current":
			return Schema{of: "api.autoscaling.v2.MetricValueStatus"}
		}
	case "api.autoscaling.v2.CrossVersionObjectReference":
		switch name {
		case "apiVersion", "kind", "name":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.ExternalMetricSource", "api.autoscaling.v2.PodsMetricSource":
		switch name {
		case "metric":
			return Schema{of: "api.autoscaling.v2.MetricIdentifier"}
		case "target":
			return Schema{of: "api.autoscaling.v2.MetricTarget"}
		}
	case "api.autoscaling.v2.ExternalMetricStatus", "api.autoscaling.v2.PodsMetricStatus":
		switch name {
		case "current":
			return Schema{of: "api.autoscaling.v2.MetricValueStatus"}
		case "metric":
			return Schema{of: "api.autoscaling.v2.MetricIdentifier"}
		}
	case "api.autoscaling.v2.HPAScalingPolicy":
		switch name {
		case "periodSeconds", "type", "value":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.HPAScalingRules":
		switch name {
		case "policies":
			return Schema{of: "api.autoscaling.v2.HPAScalingPolicy"}
		case "selectPolicy", "stabilizationWindowSeconds", "tolerance":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.HorizontalPodAutoscaler":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.autoscaling.v2.HorizontalPodAutoscalerSpec"}
		case "status":
			return Schema{of: "api.autoscaling.v2.HorizontalPodAutoscalerStatus"}
		}
	case "api.autoscaling.v2.HorizontalPodAutoscalerBehavior":
		switch name {
		case "scaleDown", "scaleUp":
			return Schema{of: "api.autoscaling.v2.HPAScalingRules"}
		}
	case "api.autoscaling.v2.HorizontalPodAutoscalerSpec":
		switch name {
		case "behavior":
			return Schema{of: "api.autoscaling.v2.HorizontalPodAutoscalerBehavior"}
		case "maxReplicas", "minReplicas":
			return Schema{of: "scalar"}
		case "metrics":
			return Schema{of: "api.autoscaling.v2.MetricSpec"}
		case "scaleTargetRef":
			return Schema{of: "api.autoscaling.v2.CrossVersionObjectReference"}
		}
	case "api.autoscaling.v2.HorizontalPodAutoscalerStatus":
		switch name {
		case "conditions":
			return Schema{of: "api.autoscaling.v2.HorizontalPodAutoscalerCondition", keys: "type"}
		case "currentMetrics":
			return Schema{of: "api.autoscaling.v2.MetricStatus"}
		case "currentReplicas", "desiredReplicas", "lastScaleTime", "observedGeneration":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.MetricIdentifier":
		switch name {
		case "name":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.autoscaling.v2.MetricSpec":
		switch name {
		case "containerResource":
			return Schema{of: "api.autoscaling.v2.ContainerResourceMetricSource"}
		case "external":
			return Schema{of: "api.autoscaling.v2.ExternalMetricSource"}
		case "object":
			return Schema{of: "api.autoscaling.v2.ObjectMetricSource"}
		case "pods":
			return Schema{of: "api.autoscaling.v2.PodsMetricSource"}
		case "resource":
			return Schema{of: "api.autoscaling.v2.ResourceMetricSource"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.MetricStatus":
		switch name {
		case "containerResource":
			return Schema{of: "api.autoscaling.v2.ContainerResourceMetricStatus"}
		case "external":
			return Schema{of: "api.autoscaling.v2.ExternalMetricStatus"}
		case "object":
			return Schema{of: "api.autoscaling.v2.ObjectMetricStatus"}
		case "pods":
			return Schema{of: "api.autoscaling.v2.PodsMetricStatus"}
		case "resource":
			return Schema{of: "api.autoscaling.v2.ResourceMetricStatus"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.MetricTarget":
		switch name {
		case "averageUtilization", "averageValue", "type", "value":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.MetricValueStatus":
		switch name {
		case "averageUtilization", "averageValue", "value":
			return Schema{of: "scalar"}
		}
	case "api.autoscaling.v2.ObjectMetricSource":
		switch name {
		case "describedObject":
			return Schema{of: "api.autoscaling.v2.CrossVersionObjectReference"}
		case "metric":
			return Schema{of: "api.autoscaling.v2.MetricIdentifier"}
		case "target":
			return Schema{of: "api.autoscaling.v2.MetricTarget"}
		}
	case "api.autoscaling.v2.ObjectMetricStatus":
		switch name {
		case "current":
			return Schema{of: "api.autoscaling.v2.MetricValueStatus"}
		case "describedObject":
			return Schema{of: "api.autoscaling.v2.CrossVersionObjectReference"}
		case "metric":
			return Schema{of: "api.autoscaling.v2.MetricIdentifier"}
		}
	case "api.autoscaling.v2.ResourceMetricSource":
		switch name {
		case "name":
			return Schema{of: "scalar"}
		case "target":
			return Schema{of: "api.autoscaling.v2.MetricTarget"}
		}
	case "api.autoscaling.v2.ResourceMetricStatus":
		switch name {
		case "current":
			return Schema{of: "api.autoscaling.v2.MetricValueStatus"}
		case "name":
			return Schema{of: "scalar"}
		}
	case "api.batch.v1.CronJob":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.batch.v1.CronJobSpec"}
		case "status":
			return Schema{of: "api.batch.v1.CronJobStatus"}
		}
	case "api.batch.v1.CronJobSpec":
		switch name {
		case "concurrencyPolicy", "failedJobsHistoryLimit", "schedule", "startingDeadlineSeconds", "successfulJobsHistoryLimit", "suspend", "timeZone":
			return Schema{of: "scalar"}
		case "jobTemplate":
			return Schema{of: "api.batch.v1.JobTemplateSpec"}
		}
	case "api.batch.v1.CronJobStatus":
		switch name {
		case "active":
			return Schema{of: "api.core.v1.ObjectReference"}
		case "lastScheduleTime", "lastSuccessfulTime":
			return Schema{of: "scalar"}
		}
	case "api.batch.v1.Job":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.batch.v1.JobSpec"}
		case "status":
			return Schema{of: "api.batch.v1.JobStatus"}
		}
	case "api.batch.v1.JobCondition", "api.core.v1.PersistentVolumeClaimCondition":
		switch name {
		case "lastProbeTime", "lastTransitionTime", "message", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.batch.v1.JobSpec":
		switch name {
		case "activeDeadlineSeconds", "backoffLimit", "backoffLimitPerIndex", "completionMode", "completions", "managedBy", "manualSelector", "maxFailedIndexes", "parallelism", "podReplacementPolicy", "suspend", "ttlSecondsAfterFinished":
			return Schema{of: "scalar"}
		case "podFailurePolicy":
			return Schema{of: "api.batch.v1.PodFailurePolicy"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "successPolicy":
			return Schema{of: "api.batch.v1.SuccessPolicy"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		}
	case "api.batch.v1.JobStatus":
		switch name {
		case "active", "completedIndexes", "completionTime", "failed", "failedIndexes", "ready", "startTime", "succeeded", "terminating":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.batch.v1.JobCondition", keys: "type"}
		case "uncountedTerminatedPods":
			return Schema{of: "api.batch.v1.UncountedTerminatedPods"}
		}
	case "api.batch.v1.JobTemplateSpec":
		switch name {
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.batch.v1.JobSpec"}
		}
	case "api.batch.v1.PodFailurePolicy":
		switch name {
		case "rules":
			return Schema{of: "api.batch.v1.PodFailurePolicyRule"}
		}
	case "api.batch.v1.PodFailurePolicyOnExitCodesRequirement":
		switch name {
		case "containerName", "operator":
			return Schema{of: "scalar"}
		case "values":
			return Schema{of: "scalar", set: true}
		}
	case "api.batch.v1.PodFailurePolicyOnPodConditionsPattern":
		switch name {
		case "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.batch.v1.PodFailurePolicyRule":
		switch name {
		case "action":
			return Schema{of: "scalar"}
		case "onExitCodes":
			return Schema{of: "api.batch.v1.PodFailurePolicyOnExitCodesRequirement"}
		case "onPodConditions":
			return Schema{of: "api.batch.v1.PodFailurePolicyOnPodConditionsPattern"}
		}
	case "api.batch.v1.SuccessPolicy":
		switch name {
		case "rules":
			return Schema{of: "api.batch.v1.SuccessPolicyRule"}
		}
	case "api.batch.v1.SuccessPolicyRule":
		switch name {
		case "succeededCount", "succeededIndexes":
			return Schema{of: "scalar"}
		}
	case "api.batch.v1.UncountedTerminatedPods":
		switch name {
		case "failed", "succeeded":
			return Schema{of: "scalar", set: true}
		}
	case "api.certificates.v1.CertificateSigningRequest":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.certificates.v1.CertificateSigningRequestSpec"}
		case "status":
			return Schema{of: "api.certificates.v1.CertificateSigningRequestStatus"}
		}
	case "api.certificates.v1.CertificateSigningRequestSpec":
		switch name {
		case "expirationSeconds", "groups", "request", "signerName", "uid", "usages", "username":
			return Schema{of: "scalar"}
		case "extra":
			return Schema{of: "map of array scalar"}
		}
	case "api.certificates.v1.CertificateSigningRequestStatus":
		switch name {
		case "certificate":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.certificates.v1.CertificateSigningRequestCondition", keys: "type"}
		}
	case "api.coordination.v1.Lease":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.coordination.v1.LeaseSpec"}
		}
	case "api.coordination.v1.LeaseSpec":
		switch name {
		case "acquireTime", "holderIdentity", "leaseDurationSeconds", "leaseTransitions", "preferredHolder", "renewTime", "strategy":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.AWSElasticBlockStoreVolumeSource":
		switch name {
		case "fsType", "partition", "readOnly", "volumeID":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Affinity":
		switch name {
		case "nodeAffinity":
			return Schema{of: "api.core.v1.NodeAffinity"}
		case "podAffinity":
			return Schema{of: "api.core.v1.PodAffinity"}
		case "podAntiAffinity":
			return Schema{of: "api.core.v1.PodAntiAffinity"}
		}
	case "api.core.v1.AppArmorProfile", "api.core.v1.SeccompProfile":
		switch name {
		case "localhostProfile", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.AttachedVolume", "api.core.v1.VolumeDevice":
		switch name {
		case "devicePath", "name":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.AzureDiskVolumeSource":
		switch name {
		case "cachingMode", "diskName", "diskURI", "fsType", "kind", "readOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.AzureFilePersistentVolumeSource":
		switch name {
		case "readOnly", "secretName", "secretNamespace", "shareName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.AzureFileVolumeSource":
		switch name {
		case "readOnly", "secretName", "shareName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Binding":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "target":
			return Schema{of: "api.core.v1.ObjectReference"}
		}
	case "api.core.v1.CSIPersistentVolumeSource":
		switch name {
		case "controllerExpandSecretRef", "controllerPublishSecretRef", "nodeExpandSecretRef", "nodePublishSecretRef", "nodeStageSecretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		case "driver", "fsType", "readOnly", "volumeHandle":
			return Schema{of: "scalar"}
		case "volumeAttributes":
			return Schema{of: "map of string scalar"}
		}
	case "api.core.v1.CSIVolumeSource":
		switch name {
		case "driver", "fsType", "readOnly":
			return Schema{of: "scalar"}
		case "nodePublishSecretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		case "volumeAttributes":
			return Schema{of: "map of string scalar"}
		}
	case "api.core.v1.Capabilities":
		switch name {
		case "add", "drop":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.CephFSPersistentVolumeSource":
		switch name {
		case "monitors", "path", "readOnly", "secretFile", "user":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.CephFSVolumeSource":
		switch name {
		case "monitors", "path", "readOnly", "secretFile", "user":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.CinderPersistentVolumeSource":
		switch name {
		case "fsType", "readOnly", "volumeID":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.CinderVolumeSource":
		switch name {
		case "fsType", "readOnly", "volumeID":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.ClientIPConfig":
		switch name {
		case "timeoutSeconds":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ClusterTrustBundleProjection":
		switch name {
		case "labelSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "name", "optional", "path", "signerName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ComponentCondition":
		switch name {
		case "error", "message", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ComponentStatus":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.core.v1.ComponentCondition", keys: "type"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		}
	case "api.core.v1.ConfigMap":
		switch name {
		case "apiVersion", "immutable", "kind":
			return Schema{of: "scalar"}
		case "binaryData", "data":
			return Schema{of: "map of string scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		}
	case "api.core.v1.ConfigMapEnvSource", "api.core.v1.SecretEnvSource":
		switch name {
		case "name", "optional":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ConfigMapKeySelector", "api.core.v1.SecretKeySelector":
		switch name {
		case "key", "name", "optional":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ConfigMapNodeConfigSource":
		switch name {
		case "kubeletConfigKey", "name", "namespace", "resourceVersion", "uid":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ConfigMapProjection", "api.core.v1.SecretProjection":
		switch name {
		case "items":
			return Schema{of: "api.core.v1.KeyToPath"}
		case "name", "optional":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ConfigMapVolumeSource":
		switch name {
		case "defaultMode", "name", "optional":
			return Schema{of: "scalar"}
		case "items":
			return Schema{of: "api.core.v1.KeyToPath"}
		}
	case "api.core.v1.Container":
		switch name {
		case "args", "command", "image", "imagePullPolicy", "name", "restartPolicy", "stdin", "stdinOnce", "terminationMessagePath", "terminationMessagePolicy", "tty", "workingDir":
			return Schema{of: "scalar"}
		case "env":
			return Schema{of: "api.core.v1.EnvVar", keys: "name"}
		case "envFrom":
			return Schema{of: "api.core.v1.EnvFromSource"}
		case "lifecycle":
			return Schema{of: "api.core.v1.Lifecycle"}
		case "livenessProbe", "readinessProbe", "startupProbe":
			return Schema{of: "api.core.v1.Probe"}
		case "ports":
			return Schema{of: "api.core.v1.ContainerPort", keys: "containerPort protocol=TCP"}
		case "resizePolicy":
			return Schema{of: "api.core.v1.ContainerResizePolicy"}
		case "resources":
			return Schema{of: "api.core.v1.ResourceRequirements"}
		case "restartPolicyRules":
			return Schema{of: "api.core.v1.ContainerRestartRule"}
		case "securityContext":
			return Schema{of: "api.core.v1.SecurityContext"}
		case "volumeDevices":
			return Schema{of: "api.core.v1.VolumeDevice", keys: "devicePath"}
		case "volumeMounts":
			return Schema{of: "api.core.v1.VolumeMount", keys: "mountPath"}
		}
	case "api.core.v1.ContainerExtendedResourceRequest":
		switch name {
		case "containerName", "requestName", "resourceName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerImage":
		switch name {
		case "names", "sizeBytes":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerPort":
		switch name {
		case "containerPort", "hostIP", "hostPort", "name", "protocol":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerResizePolicy":
		switch name {
		case "resourceName", "restartPolicy":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerRestartRule":
		switch name {
		case "action":
			return Schema{of: "scalar"}
		case "exitCodes":
			return Schema{of: "api.core.v1.ContainerRestartRuleOnExitCodes"}
		}
	case "api.core.v1.ContainerRestartRuleOnExitCodes":
		switch name {
		case "operator":
			return Schema{of: "scalar"}
		case "values":
			return Schema{of: "scalar", set: true}
		}
	case "api.core.v1.ContainerState":
		switch name {
		case "running":
			return Schema{of: "api.core.v1.ContainerStateRunning"}
		case "terminated":
			return Schema{of: "api.core.v1.ContainerStateTerminated"}
		case "waiting":
			return Schema{of: "api.core.v1.ContainerStateWaiting"}
		}
	case "api.core.v1.ContainerStateRunning":
		switch name {
		case "startedAt":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerStateTerminated":
		switch name {
		case "containerID", "exitCode", "finishedAt", "message", "reason", "signal", "startedAt":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerStateWaiting":
		switch name {
		case "message", "reason":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ContainerStatus":
		switch name {
		case "allocatedResources":
			return Schema{of: "map of type scalar"}
		case "allocatedResourcesStatus":
			return Schema{of: "api.core.v1.ResourceStatus", keys: "name"}
		case "containerID", "image", "imageID", "name", "ready", "restartCount", "started", "stopSignal":
			return Schema{of: "scalar"}
		case "lastState", "state":
			return Schema{of: "api.core.v1.ContainerState"}
		case "resources":
			return Schema{of: "api.core.v1.ResourceRequirements"}
		case "user":
			return Schema{of: "api.core.v1.ContainerUser"}
		case "volumeMounts":
			return Schema{of: "api.core.v1.VolumeMountStatus", keys: "mountPath"}
		}
	case "api.core.v1.ContainerUser":
		switch name {
		case "linux":
			return Schema{of: "api.core.v1.LinuxContainerUser"}
		}
	case "api.core.v1.DaemonEndpoint":
		switch name {
		case "Port":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.DownwardAPIProjection":
		switch name {
		case "items":
			return Schema{of: "api.core.v1.DownwardAPIVolumeFile"}
		}
	case "api.core.v1.DownwardAPIVolumeFile":
		switch name {
		case "fieldRef":
			return Schema{of: "api.core.v1.ObjectFieldSelector"}
		case "mode", "path":
			return Schema{of: "scalar"}
		case "resourceFieldRef":
			return Schema{of: "api.core.v1.ResourceFieldSelector"}
		}
	case "api.core.v1.DownwardAPIVolumeSource":
		switch name {
		case "defaultMode":
			return Schema{of: "scalar"}
		case "items":
			return Schema{of: "api.core.v1.DownwardAPIVolumeFile"}
		}
	case "api.core.v1.EmptyDirVolumeSource":
		switch name {
		case "medium", "sizeLimit":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.EndpointAddress":
		switch name {
		case "hostname", "ip", "nodeName":
			return Schema{of: "scalar"}
		case "targetRef":
			return Schema{of: "api.core.v1.ObjectReference"}
		}
	case "api.core.v1.EndpointPort", "api.discovery.v1.EndpointPort":
		switch name {
		case "appProtocol", "name", "port", "protocol":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.EndpointSubset":
		switch name {
		case "addresses", "notReadyAddresses":
			return Schema{of: "api.core.v1.EndpointAddress"}
		case "ports":
			return Schema{of: "api.core.v1.EndpointPort"}
		}
	case "api.core.v1.Endpoints":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "subsets":
			return Schema{of: "api.core.v1.EndpointSubset"}
		}
	case "api.core.v1.EnvFromSource":
		switch name {
		case "configMapRef":
			return Schema{of: "api.core.v1.ConfigMapEnvSource"}
		case "prefix":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretEnvSource"}
		}
	case "api.core.v1.EnvVar":
		switch name {
		case "name", "value":
			return Schema{of: "scalar"}
		case "valueFrom":
			return Schema{of: "api.core.v1.EnvVarSource"}
		}
	case "api.core.v1.EnvVarSource":
		switch name {
		case "configMapKeyRef":
			return Schema{of: "api.core.v1.ConfigMapKeySelector"}
		case "fieldRef":
			return Schema{of: "api.core.v1.ObjectFieldSelector"}
		case "fileKeyRef":
			return Schema{of: "api.core.v1.FileKeySelector"}
		case "resourceFieldRef":
			return Schema{of: "api.core.v1.ResourceFieldSelector"}
		case "secretKeyRef":
			return Schema{of: "api.core.v1.SecretKeySelector"}
		}
	case "api.core.v1.EphemeralContainer":
		switch name {
		case "args", "command", "image", "imagePullPolicy", "name", "restartPolicy", "stdin", "stdinOnce", "targetContainerName", "terminationMessagePath", "terminationMessagePolicy", "tty", "workingDir":
			return Schema{of: "scalar"}
		case "env":
			return Schema{of: "api.core.v1.EnvVar", keys: "name"}
		case "envFrom":
			return Schema{of: "api.core.v1.EnvFromSource"}
		case "lifecycle":
			return Schema{of: "api.core.v1.Lifecycle"}
		case "livenessProbe", "readinessProbe", "startupProbe":
			return Schema{of: "api.core.v1.Probe"}
		case "ports":
			return Schema{of: "api.core.v1.ContainerPort", keys: "containerPort protocol=TCP"}
		case "resizePolicy":
			return Schema{of: "api.core.v1.ContainerResizePolicy"}
		case "resources":
			return Schema{of: "api.core.v1.ResourceRequirements"}
		case "restartPolicyRules":
			return Schema{of: "api.core.v1.ContainerRestartRule"}
		case "securityContext":
			return Schema{of: "api.core.v1.SecurityContext"}
		case "volumeDevices":
			return Schema{of: "api.core.v1.VolumeDevice", keys: "devicePath"}
		case "volumeMounts":
			return Schema{of: "api.core.v1.VolumeMount", keys: "mountPath"}
		}
	case "api.core.v1.EphemeralVolumeSource":
		switch name {
		case "volumeClaimTemplate":
			return Schema{of: "api.core.v1.PersistentVolumeClaimTemplate"}
		}
	case "api.core.v1.Event":
		switch name {
		case "action", "apiVersion", "count", "eventTime", "firstTimestamp", "kind", "lastTimestamp", "message", "reason", "reportingComponent", "reportingInstance", "type":
			return Schema{of: "scalar"}
		case "involvedObject", "related":
			return Schema{of: "api.core.v1.ObjectReference"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "series":
			return Schema{of: "api.core.v1.EventSeries"}
		case "source":
			return Schema{of: "api.core.v1.EventSource"}
		}
	case "api.core.v1.EventSeries", "api.events.v1.EventSeries":
		switch name {
		case "count", "lastObservedTime":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.EventSource":
		switch name {
		case "component", "host":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ExecAction":
		switch name {
		case "command":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.FCVolumeSource":
		switch name {
		case "fsType", "lun", "readOnly", "targetWWNs", "wwids":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.FileKeySelector":
		switch name {
		case "key", "optional", "path", "volumeName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.FlexPersistentVolumeSource":
		switch name {
		case "driver", "fsType", "readOnly":
			return Schema{of: "scalar"}
		case "options":
			return Schema{of: "map of string scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.FlexVolumeSource":
		switch name {
		case "driver", "fsType", "readOnly":
			return Schema{of: "scalar"}
		case "options":
			return Schema{of: "map of string scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.FlockerVolumeSource":
		switch name {
		case "datasetName", "datasetUUID":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.GCEPersistentDiskVolumeSource":
		switch name {
		case "fsType", "partition", "pdName", "readOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.GRPCAction":
		switch name {
		case "port", "service":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.GitRepoVolumeSource":
		switch name {
		case "directory", "repository", "revision":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.GlusterfsPersistentVolumeSource":
		switch name {
		case "endpoints", "endpointsNamespace", "path", "readOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.GlusterfsVolumeSource":
		switch name {
		case "endpoints", "path", "readOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.HTTPGetAction":
		switch name {
		case "host", "path", "port", "scheme":
			return Schema{of: "scalar"}
		case "httpHeaders":
			return Schema{of: "api.core.v1.HTTPHeader"}
		}
	case "api.core.v1.HTTPHeader", "api.core.v1.PodDNSConfigOption", "api.core.v1.Sysctl":
		switch name {
		case "name", "value":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.HostAlias":
		switch name {
		case "hostnames", "ip":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.HostIP", "api.core.v1.PodIP":
		switch name {
		case "ip":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.HostPathVolumeSource":
		switch name {
		case "path", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ISCSIPersistentVolumeSource":
		switch name {
		case "chapAuthDiscovery", "chapAuthSession", "fsType", "initiatorName", "iqn", "iscsiInterface", "lun", "portals", "readOnly", "targetPortal":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.ISCSIVolumeSource":
		switch name {
		case "chapAuthDiscovery", "chapAuthSession", "fsType", "initiatorName", "iqn", "iscsiInterface", "lun", "portals", "readOnly", "targetPortal":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.ImageVolumeSource":
		switch name {
		case "pullPolicy", "reference":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.KeyToPath":
		switch name {
		case "key", "mode", "path":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Lifecycle":
		switch name {
		case "postStart", "preStop":
			return Schema{of: "api.core.v1.LifecycleHandler"}
		case "stopSignal":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.LifecycleHandler":
		switch name {
		case "exec":
			return Schema{of: "api.core.v1.ExecAction"}
		case "httpGet":
			return Schema{of: "api.core.v1.HTTPGetAction"}
		case "sleep":
			return Schema{of: "api.core.v1.SleepAction"}
		case "tcpSocket":
			return Schema{of: "api.core.v1.TCPSocketAction"}
		}
	case "api.core.v1.LimitRange":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.LimitRangeSpec"}
		}
	case "api.core.v1.LimitRangeItem":
		switch name {
		case "default", "defaultRequest", "max", "maxLimitRequestRatio", "min":
			return Schema{of: "map of type scalar"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.LimitRangeSpec":
		switch name {
		case "limits":
			return Schema{of: "api.core.v1.LimitRangeItem"}
		}
	case "api.core.v1.LinuxContainerUser":
		switch name {
		case "gid", "supplementalGroups", "uid":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.LoadBalancerIngress":
		switch name {
		case "hostname", "ip", "ipMode":
			return Schema{of: "scalar"}
		case "ports":
			return Schema{of: "api.core.v1.PortStatus"}
		}
	case "api.core.v1.LoadBalancerStatus":
		switch name {
		case "ingress":
			return Schema{of: "api.core.v1.LoadBalancerIngress"}
		}
	case "api.core.v1.LocalObjectReference", "api.core.v1.PodOS", "api.core.v1.PodSchedulingGate", "api.discovery.v1.ForNode", "api.discovery.v1.ForZone", "api.flowcontrol.v1.GroupSubject", "api.flowcontrol.v1.PriorityLevelConfigurationReference", "api.flowcontrol.v1.UserSubject":
		switch name {
		case "name":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.LocalVolumeSource":
		switch name {
		case "fsType", "path":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ModifyVolumeStatus":
		switch name {
		case "status", "targetVolumeAttributesClassName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NFSVolumeSource":
		switch name {
		case "path", "readOnly", "server":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Namespace":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.NamespaceSpec"}
		case "status":
			return Schema{of: "api.core.v1.NamespaceStatus"}
		}
	case "api.core.v1.NamespaceSpec":
		switch name {
		case "finalizers":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NamespaceStatus":
		switch name {
		case "conditions":
			return Schema{of: "api.core.v1.NamespaceCondition", keys: "type"}
		case "phase":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Node":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.NodeSpec"}
		case "status":
			return Schema{of: "api.core.v1.NodeStatus"}
		}
	case "api.core.v1.NodeAddress":
		switch name {
		case "address", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeAffinity":
		switch name {
		case "preferredDuringSchedulingIgnoredDuringExecution":
			return Schema{of: "api.core.v1.PreferredSchedulingTerm"}
		case "requiredDuringSchedulingIgnoredDuringExecution":
			return Schema{of: "api.core.v1.NodeSelector"}
		}
	case "api.core.v1.NodeCondition":
		switch name {
		case "lastHeartbeatTime", "lastTransitionTime", "message", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeConfigSource":
		switch name {
		case "configMap":
			return Schema{of: "api.core.v1.ConfigMapNodeConfigSource"}
		}
	case "api.core.v1.NodeConfigStatus":
		switch name {
		case "active", "assigned", "lastKnownGood":
			return Schema{of: "api.core.v1.NodeConfigSource"}
		case "error":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeDaemonEndpoints":
		switch name {
		case "kubeletEndpoint":
			return Schema{of: "api.core.v1.DaemonEndpoint"}
		}
	case "api.core.v1.NodeFeatures":
		switch name {
		case "supplementalGroupsPolicy":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeRuntimeHandler":
		switch name {
		case "features":
			return Schema{of: "api.core.v1.NodeRuntimeHandlerFeatures"}
		case "name":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeRuntimeHandlerFeatures":
		switch name {
		case "recursiveReadOnlyMounts", "userNamespaces":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeSelector":
		switch name {
		case "nodeSelectorTerms":
			return Schema{of: "api.core.v1.NodeSelectorTerm"}
		}
	case "api.core.v1.NodeSelectorRequirement", "apimachinery.pkg.apis.meta.v1.FieldSelectorRequirement", "apimachinery.pkg.apis.meta.v1.LabelSelectorRequirement":
		switch name {
		case "key", "operator", "values":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeSelectorTerm":
		switch name {
		case "matchExpressions", "matchFields":
			return Schema{of: "api.core.v1.NodeSelectorRequirement"}
		}
	case "api.core.v1.NodeSpec":
		switch name {
		case "configSource":
			return Schema{of: "api.core.v1.NodeConfigSource"}
		case "externalID", "podCIDR", "providerID", "unschedulable":
			return Schema{of: "scalar"}
		case "podCIDRs":
			return Schema{of: "scalar", set: true}
		case "taints":
			return Schema{of: "api.core.v1.Taint"}
		}
	case "api.core.v1.NodeStatus":
		switch name {
		case "addresses":
			return Schema{of: "api.core.v1.NodeAddress", keys: "type"}
		case "allocatable", "capacity":
			return Schema{of: "map of type scalar"}
		case "conditions":
			return Schema{of: "api.core.v1.NodeCondition", keys: "type"}
		case "config":
			return Schema{of: "api.core.v1.NodeConfigStatus"}
		case "daemonEndpoints":
			return Schema{of: "api.core.v1.NodeDaemonEndpoints"}
		case "features":
			return Schema{of: "api.core.v1.NodeFeatures"}
		case "images":
			return Schema{of: "api.core.v1.ContainerImage"}
		case "nodeInfo":
			return Schema{of: "api.core.v1.NodeSystemInfo"}
		case "phase", "volumesInUse":
			return Schema{of: "scalar"}
		case "runtimeHandlers":
			return Schema{of: "api.core.v1.NodeRuntimeHandler"}
		case "volumesAttached":
			return Schema{of: "api.core.v1.AttachedVolume"}
		}
	case "api.core.v1.NodeSwapStatus":
		switch name {
		case "capacity":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.NodeSystemInfo":
		switch name {
		case "architecture", "bootID", "containerRuntimeVersion", "kernelVersion", "kubeProxyVersion", "kubeletVersion", "machineID", "operatingSystem", "osImage", "systemUUID":
			return Schema{of: "scalar"}
		case "swap":
			return Schema{of: "api.core.v1.NodeSwapStatus"}
		}
	case "api.core.v1.ObjectFieldSelector":
		switch name {
		case "apiVersion", "fieldPath":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ObjectReference":
		switch name {
		case "apiVersion", "fieldPath", "kind", "name", "namespace", "resourceVersion", "uid":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PersistentVolume":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.PersistentVolumeSpec"}
		case "status":
			return Schema{of: "api.core.v1.PersistentVolumeStatus"}
		}
	case "api.core.v1.PersistentVolumeClaim":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.PersistentVolumeClaimSpec"}
		case "status":
			return Schema{of: "api.core.v1.PersistentVolumeClaimStatus"}
		}
	case "api.core.v1.PersistentVolumeClaimSpec":
		switch name {
		case "accessModes", "storageClassName", "volumeAttributesClassName", "volumeMode", "volumeName":
			return Schema{of: "scalar"}
		case "dataSource":
			return Schema{of: "api.core.v1.TypedLocalObjectReference"}
		case "dataSourceRef":
			return Schema{of: "api.core.v1.TypedObjectReference"}
		case "resources":
			return Schema{of: "api.core.v1.VolumeResourceRequirements"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.core.v1.PersistentVolumeClaimStatus":
		switch name {
		case "accessModes", "currentVolumeAttributesClassName", "phase":
			return Schema{of: "scalar"}
		case "allocatedResourceStatuses":
			return Schema{of: "map of string scalar"}
		case "allocatedResources", "capacity":
			return Schema{of: "map of type scalar"}
		case "conditions":
			return Schema{of: "api.core.v1.PersistentVolumeClaimCondition", keys: "type"}
		case "modifyVolumeStatus":
			return Schema{of: "api.core.v1.ModifyVolumeStatus"}
		}
	case "api.core.v1.PersistentVolumeClaimTemplate":
		switch name {
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.PersistentVolumeClaimSpec"}
		}
	case "api.core.v1.PersistentVolumeClaimVolumeSource":
		switch name {
		case "claimName", "readOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PersistentVolumeSpec":
		switch name {
		case "accessModes", "mountOptions", "persistentVolumeReclaimPolicy", "storageClassName", "volumeAttributesClassName", "volumeMode":
			return Schema{of: "scalar"}
		case "awsElasticBlockStore":
			return Schema{of: "api.core.v1.AWSElasticBlockStoreVolumeSource"}
		case "azureDisk":
			return Schema{of: "api.core.v1.AzureDiskVolumeSource"}
		case "azureFile":
			return Schema{of: "api.core.v1.AzureFilePersistentVolumeSource"}
		case "capacity":
			return Schema{of: "map of type scalar"}
		case "cephfs":
			return Schema{of: "api.core.v1.CephFSPersistentVolumeSource"}
		case "cinder":
			return Schema{of: "api.core.v1.CinderPersistentVolumeSource"}
		case "claimRef":
			return Schema{of: "api.core.v1.ObjectReference"}
		case "csi":
			return Schema{of: "api.core.v1.CSIPersistentVolumeSource"}
		case "fc":
			return Schema{of: "api.core.v1.FCVolumeSource"}
		case "flexVolume":
			return Schema{of: "api.core.v1.FlexPersistentVolumeSource"}
		case "flocker":
			return Schema{of: "api.core.v1.FlockerVolumeSource"}
		case "gcePersistentDisk":
			return Schema{of: "api.core.v1.GCEPersistentDiskVolumeSource"}
		case "glusterfs":
			return Schema{of: "api.core.v1.GlusterfsPersistentVolumeSource"}
		case "hostPath":
			return Schema{of: "api.core.v1.HostPathVolumeSource"}
		case "iscsi":
			return Schema{of: "api.core.v1.ISCSIPersistentVolumeSource"}
		case "local":
			return Schema{of: "api.core.v1.LocalVolumeSource"}
		case "nfs":
			return Schema{of: "api.core.v1.NFSVolumeSource"}
		case "nodeAffinity":
			return Schema{of: "api.core.v1.VolumeNodeAffinity"}
		case "photonPersistentDisk":
			return Schema{of: "api.core.v1.PhotonPersistentDiskVolumeSource"}
		case "portworxVolume":
			return Schema{of: "api.core.v1.PortworxVolumeSource"}
		case "quobyte":
			return Schema{of: "api.core.v1.QuobyteVolumeSource"}
		case "rbd":
			return Schema{of: "api.core.v1.RBDPersistentVolumeSource"}
		case "scaleIO":
			return Schema{of: "api.core.v1.ScaleIOPersistentVolumeSource"}
		case "storageos":
			return Schema{of: "api.core.v1.StorageOSPersistentVolumeSource"}
		case "vsphereVolume":
			return Schema{of: "api.core.v1.VsphereVirtualDiskVolumeSource"}
		}
	case "api.core.v1.PersistentVolumeStatus":
		switch name {
		case "lastPhaseTransitionTime", "message", "phase", "reason":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PhotonPersistentDiskVolumeSource":
		switch name {
		case "fsType", "pdID":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Pod":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.PodSpec"}
		case "status":
			return Schema{of: "api.core.v1.PodStatus"}
		}
	case "api.core.v1.PodAffinity", "api.core.v1.PodAntiAffinity":
		switch name {
		case "preferredDuringSchedulingIgnoredDuringExecution":
			return Schema{of: "api.core.v1.WeightedPodAffinityTerm"}
		case "requiredDuringSchedulingIgnoredDuringExecution":
			return Schema{of: "api.core.v1.PodAffinityTerm"}
		}
	case "api.core.v1.PodAffinityTerm":
		switch name {
		case "labelSelector", "namespaceSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "matchLabelKeys", "mismatchLabelKeys", "namespaces", "topologyKey":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodCertificateProjection":
		switch name {
		case "certificateChainPath", "credentialBundlePath", "keyPath", "keyType", "maxExpirationSeconds", "signerName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodCondition":
		switch name {
		case "lastProbeTime", "lastTransitionTime", "message", "observedGeneration", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodDNSConfig":
		switch name {
		case "nameservers", "searches":
			return Schema{of: "scalar"}
		case "options":
			return Schema{of: "api.core.v1.PodDNSConfigOption"}
		}
	case "api.core.v1.PodExtendedResourceClaimStatus":
		switch name {
		case "requestMappings":
			return Schema{of: "api.core.v1.ContainerExtendedResourceRequest"}
		case "resourceClaimName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodReadinessGate":
		switch name {
		case "conditionType":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodResourceClaim":
		switch name {
		case "name", "resourceClaimName", "resourceClaimTemplateName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodResourceClaimStatus":
		switch name {
		case "name", "resourceClaimName":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PodSecurityContext":
		switch name {
		case "appArmorProfile":
			return Schema{of: "api.core.v1.AppArmorProfile"}
		case "fsGroup", "fsGroupChangePolicy", "runAsGroup", "runAsNonRoot", "runAsUser", "seLinuxChangePolicy", "supplementalGroups", "supplementalGroupsPolicy":
			return Schema{of: "scalar"}
		case "seLinuxOptions":
			return Schema{of: "api.core.v1.SELinuxOptions"}
		case "seccompProfile":
			return Schema{of: "api.core.v1.SeccompProfile"}
		case "sysctls":
			return Schema{of: "api.core.v1.Sysctl"}
		case "windowsOptions":
			return Schema{of: "api.core.v1.WindowsSecurityContextOptions"}
		}
	case "api.core.v1.PodSpec":
		switch name {
		case "activeDeadlineSeconds", "automountServiceAccountToken", "dnsPolicy", "enableServiceLinks", "hostIPC", "hostNetwork", "hostPID", "hostUsers", "hostname", "hostnameOverride", "nodeName", "preemptionPolicy", "priority", "priorityClassName", "restartPolicy", "runtimeClassName", "schedulerName", "serviceAccount", "serviceAccountName", "setHostnameAsFQDN", "shareProcessNamespace", "subdomain", "terminationGracePeriodSeconds":
			return Schema{of: "scalar"}
		case "affinity":
			return Schema{of: "api.core.v1.Affinity"}
		case "containers", "initContainers":
			return Schema{of: "api.core.v1.Container", keys: "name"}
		case "dnsConfig":
			return Schema{of: "api.core.v1.PodDNSConfig"}
		case "ephemeralContainers":
			return Schema{of: "api.core.v1.EphemeralContainer", keys: "name"}
		case "hostAliases":
			return Schema{of: "api.core.v1.HostAlias", keys: "ip"}
		case "imagePullSecrets":
			return Schema{of: "api.core.v1.LocalObjectReference", keys: "name"}
		case "nodeSelector":
			return Schema{of: "map of string scalar"}
		case "os":
			return Schema{of: "api.core.v1.PodOS"}
		case "overhead":
			return Schema{of: "map of type scalar"}
		case "readinessGates":
			return Schema{of: "api.core.v1.PodReadinessGate"}
		case "resourceClaims":
			return Schema{of: "api.core.v1.PodResourceClaim", keys: "name"}
		case "resources":
			return Schema{of: "api.core.v1.ResourceRequirements"}
		case "schedulingGates":
			return Schema{of: "api.core.v1.PodSchedulingGate", keys: "name"}
		case "securityContext":
			return Schema{of: "api.core.v1.PodSecurityContext"}
		case "tolerations":
			return Schema{of: "api.core.v1.Toleration"}
		case "topologySpreadConstraints":
			return Schema{of: "api.core.v1.TopologySpreadConstraint", keys: "topologyKey whenUnsatisfiable"}
		case "volumes":
			return Schema{of: "api.core.v1.Volume", keys: "name"}
		}
	case "api.core.v1.PodStatus":
		switch name {
		case "conditions":
			return Schema{of: "api.core.v1.PodCondition", keys: "type"}
		case "containerStatuses", "ephemeralContainerStatuses", "initContainerStatuses":
			return Schema{of: "api.core.v1.ContainerStatus"}
		case "extendedResourceClaimStatus":
			return Schema{of: "api.core.v1.PodExtendedResourceClaimStatus"}
		case "hostIP", "message", "nominatedNodeName", "observedGeneration", "phase", "podIP", "qosClass", "reason", "resize", "startTime":
			return Schema{of: "scalar"}
		case "hostIPs":
			return Schema{of: "api.core.v1.HostIP", keys: "ip"}
		case "podIPs":
			return Schema{of: "api.core.v1.PodIP", keys: "ip"}
		case "resourceClaimStatuses":
			return Schema{of: "api.core.v1.PodResourceClaimStatus", keys: "name"}
		}
	case "api.core.v1.PodTemplate":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		}
	case "api.core.v1.PodTemplateSpec":
		switch name {
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.PodSpec"}
		}
	case "api.core.v1.PortStatus", "api.networking.v1.IngressPortStatus":
		switch name {
		case "error", "port", "protocol":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PortworxVolumeSource":
		switch name {
		case "fsType", "readOnly", "volumeID":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.PreferredSchedulingTerm":
		switch name {
		case "preference":
			return Schema{of: "api.core.v1.NodeSelectorTerm"}
		case "weight":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Probe":
		switch name {
		case "exec":
			return Schema{of: "api.core.v1.ExecAction"}
		case "failureThreshold", "initialDelaySeconds", "periodSeconds", "successThreshold", "terminationGracePeriodSeconds", "timeoutSeconds":
			return Schema{of: "scalar"}
		case "grpc":
			return Schema{of: "api.core.v1.GRPCAction"}
		case "httpGet":
			return Schema{of: "api.core.v1.HTTPGetAction"}
		case "tcpSocket":
			return Schema{of: "api.core.v1.TCPSocketAction"}
		}
	case "api.core.v1.ProjectedVolumeSource":
		switch name {
		case "defaultMode":
			return Schema{of: "scalar"}
		case "sources":
			return Schema{of: "api.core.v1.VolumeProjection"}
		}
	case "api.core.v1.QuobyteVolumeSource":
		switch name {
		case "group", "readOnly", "registry", "tenant", "user", "volume":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.RBDPersistentVolumeSource":
		switch name {
		case "fsType", "image", "keyring", "monitors", "pool", "readOnly", "user":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.RBDVolumeSource":
		switch name {
		case "fsType", "image", "keyring", "monitors", "pool", "readOnly", "user":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.ReplicationController":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.ReplicationControllerSpec"}
		case "status":
			return Schema{of: "api.core.v1.ReplicationControllerStatus"}
		}
	case "api.core.v1.ReplicationControllerSpec":
		switch name {
		case "minReadySeconds", "replicas":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "map of string scalar"}
		case "template":
			return Schema{of: "api.core.v1.PodTemplateSpec"}
		}
	case "api.core.v1.ReplicationControllerStatus":
		switch name {
		case "availableReplicas", "fullyLabeledReplicas", "observedGeneration", "readyReplicas", "replicas":
			return Schema{of: "scalar"}
		case "conditions":
			return Schema{of: "api.core.v1.ReplicationControllerCondition", keys: "type"}
		}
	case "api.core.v1.ResourceClaim":
		switch name {
		case "name", "request":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ResourceFieldSelector":
		switch name {
		case "containerName", "divisor", "resource":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ResourceHealth":
		switch name {
		case "health", "resourceID":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ResourceQuota":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.ResourceQuotaSpec"}
		case "status":
			return Schema{of: "api.core.v1.ResourceQuotaStatus"}
		}
	case "api.core.v1.ResourceQuotaSpec":
		switch name {
		case "hard":
			return Schema{of: "map of type scalar"}
		case "scopeSelector":
			return Schema{of: "api.core.v1.ScopeSelector"}
		case "scopes":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ResourceQuotaStatus":
		switch name {
		case "hard", "used":
			return Schema{of: "map of type scalar"}
		}
	case "api.core.v1.ResourceRequirements":
		switch name {
		case "claims":
			return Schema{of: "api.core.v1.ResourceClaim", keys: "name"}
		case "limits", "requests":
			return Schema{of: "map of type scalar"}
		}
	case "api.core.v1.ResourceStatus":
		switch name {
		case "name":
			return Schema{of: "scalar"}
		case "resources":
			return Schema{of: "api.core.v1.ResourceHealth", keys: "resourceID"}
		}
	case "api.core.v1.SELinuxOptions":
		switch name {
		case "level", "role", "type", "user":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ScaleIOPersistentVolumeSource":
		switch name {
		case "fsType", "gateway", "protectionDomain", "readOnly", "sslEnabled", "storageMode", "storagePool", "system", "volumeName":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.SecretReference"}
		}
	case "api.core.v1.ScaleIOVolumeSource":
		switch name {
		case "fsType", "gateway", "protectionDomain", "readOnly", "sslEnabled", "storageMode", "storagePool", "system", "volumeName":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.ScopeSelector":
		switch name {
		case "matchExpressions":
			return Schema{of: "api.core.v1.ScopedResourceSelectorRequirement"}
		}
	case "api.core.v1.ScopedResourceSelectorRequirement":
		switch name {
		case "operator", "scopeName", "values":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Secret":
		switch name {
		case "apiVersion", "immutable", "kind", "type":
			return Schema{of: "scalar"}
		case "data", "stringData":
			return Schema{of: "map of string scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		}
	case "api.core.v1.SecretReference", "api.flowcontrol.v1.ServiceAccountSubject":
		switch name {
		case "name", "namespace":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.SecretVolumeSource":
		switch name {
		case "defaultMode", "optional", "secretName":
			return Schema{of: "scalar"}
		case "items":
			return Schema{of: "api.core.v1.KeyToPath"}
		}
	case "api.core.v1.SecurityContext":
		switch name {
		case "allowPrivilegeEscalation", "privileged", "procMount", "readOnlyRootFilesystem", "runAsGroup", "runAsNonRoot", "runAsUser":
			return Schema{of: "scalar"}
		case "appArmorProfile":
			return Schema{of: "api.core.v1.AppArmorProfile"}
		case "capabilities":
			return Schema{of: "api.core.v1.Capabilities"}
		case "seLinuxOptions":
			return Schema{of: "api.core.v1.SELinuxOptions"}
		case "seccompProfile":
			return Schema{of: "api.core.v1.SeccompProfile"}
		case "windowsOptions":
			return Schema{of: "api.core.v1.WindowsSecurityContextOptions"}
		}
	case "api.core.v1.Service":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.core.v1.ServiceSpec"}
		case "status":
			return Schema{of: "api.core.v1.ServiceStatus"}
		}
	case "api.core.v1.ServiceAccount":
		switch name {
		case "apiVersion", "automountServiceAccountToken", "kind":
			return Schema{of: "scalar"}
		case "imagePullSecrets":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "secrets":
			return Schema{of: "api.core.v1.ObjectReference", keys: "name"}
		}
	case "api.core.v1.ServiceAccountTokenProjection":
		switch name {
		case "audience", "expirationSeconds", "path":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ServicePort":
		switch name {
		case "appProtocol", "name", "nodePort", "port", "protocol", "targetPort":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.ServiceSpec":
		switch name {
		case "allocateLoadBalancerNodePorts", "clusterIP", "clusterIPs", "externalIPs", "externalName", "externalTrafficPolicy", "healthCheckNodePort", "internalTrafficPolicy", "ipFamilies", "ipFamilyPolicy", "loadBalancerClass", "loadBalancerIP", "loadBalancerSourceRanges", "publishNotReadyAddresses", "sessionAffinity", "trafficDistribution", "type":
			return Schema{of: "scalar"}
		case "ports":
			return Schema{of: "api.core.v1.ServicePort", keys: "port protocol=TCP"}
		case "selector":
			return Schema{of: "map of string scalar"}
		case "sessionAffinityConfig":
			return Schema{of: "api.core.v1.SessionAffinityConfig"}
		}
	case "api.core.v1.ServiceStatus":
		switch name {
		case "conditions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.Condition", keys: "type"}
		case "loadBalancer":
			return Schema{of: "api.core.v1.LoadBalancerStatus"}
		}
	case "api.core.v1.SessionAffinityConfig":
		switch name {
		case "clientIP":
			return Schema{of: "api.core.v1.ClientIPConfig"}
		}
	case "api.core.v1.SleepAction":
		switch name {
		case "seconds":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.StorageOSPersistentVolumeSource":
		switch name {
		case "fsType", "readOnly", "volumeName", "volumeNamespace":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.ObjectReference"}
		}
	case "api.core.v1.StorageOSVolumeSource":
		switch name {
		case "fsType", "readOnly", "volumeName", "volumeNamespace":
			return Schema{of: "scalar"}
		case "secretRef":
			return Schema{of: "api.core.v1.LocalObjectReference"}
		}
	case "api.core.v1.TCPSocketAction":
		switch name {
		case "host", "port":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Taint", "api.resource.v1.DeviceTaint":
		switch name {
		case "effect", "key", "timeAdded", "value":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Toleration", "api.resource.v1.DeviceToleration":
		switch name {
		case "effect", "key", "operator", "tolerationSeconds", "value":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.TopologySelectorLabelRequirement":
		switch name {
		case "key", "values":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.TopologySelectorTerm":
		switch name {
		case "matchLabelExpressions":
			return Schema{of: "api.core.v1.TopologySelectorLabelRequirement"}
		}
	case "api.core.v1.TopologySpreadConstraint":
		switch name {
		case "labelSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "matchLabelKeys", "maxSkew", "minDomains", "nodeAffinityPolicy", "nodeTaintsPolicy", "topologyKey", "whenUnsatisfiable":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.TypedLocalObjectReference", "api.rbac.v1.RoleRef":
		switch name {
		case "apiGroup", "kind", "name":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.TypedObjectReference", "api.rbac.v1.Subject":
		switch name {
		case "apiGroup", "kind", "name", "namespace":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.Volume":
		switch name {
		case "awsElasticBlockStore":
			return Schema{of: "api.core.v1.AWSElasticBlockStoreVolumeSource"}
		case "azureDisk":
			return Schema{of: "api.core.v1.AzureDiskVolumeSource"}
		case "azureFile":
			return Schema{of: "api.core.v1.AzureFileVolumeSource"}
		case "cephfs":
			return Schema{of: "api.core.v1.CephFSVolumeSource"}
		case "cinder":
			return Schema{of: "api.core.v1.CinderVolumeSource"}
		case "configMap":
			return Schema{of: "api.core.v1.ConfigMapVolumeSource"}
		case "csi":
			return Schema{of: "api.core.v1.CSIVolumeSource"}
		case "downwardAPI":
			return Schema{of: "api.core.v1.DownwardAPIVolumeSource"}
		case "emptyDir":
			return Schema{of: "api.core.v1.EmptyDirVolumeSource"}
		case "ephemeral":
			return Schema{of: "api.core.v1.EphemeralVolumeSource"}
		case "fc":
			return Schema{of: "api.core.v1.FCVolumeSource"}
		case "flexVolume":
			return Schema{of: "api.core.v1.FlexVolumeSource"}
		case "flocker":
			return Schema{of: "api.core.v1.FlockerVolumeSource"}
		case "gcePersistentDisk":
			return Schema{of: "api.core.v1.GCEPersistentDiskVolumeSource"}
		case "gitRepo":
			return Schema{of: "api.core.v1.GitRepoVolumeSource"}
		case "glusterfs":
			return Schema{of: "api.core.v1.GlusterfsVolumeSource"}
		case "hostPath":
			return Schema{of: "api.core.v1.HostPathVolumeSource"}
		case "image":
			return Schema{of: "api.core.v1.ImageVolumeSource"}
		case "iscsi":
			return Schema{of: "api.core.v1.ISCSIVolumeSource"}
		case "name":
			return Schema{of: "scalar"}
		case "nfs":
			return Schema{of: "api.core.v1.NFSVolumeSource"}
		case "persistentVolumeClaim":
			return Schema{of: "api.core.v1.PersistentVolumeClaimVolumeSource"}
		case "photonPersistentDisk":
			return Schema{of: "api.core.v1.PhotonPersistentDiskVolumeSource"}
		case "portworxVolume":
			return Schema{of: "api.core.v1.PortworxVolumeSource"}
		case "projected":
			return Schema{of: "api.core.v1.ProjectedVolumeSource"}
		case "quobyte":
			return Schema{of: "api.core.v1.QuobyteVolumeSource"}
		case "rbd":
			return Schema{of: "api.core.v1.RBDVolumeSource"}
		case "scaleIO":
			return Schema{of: "api.core.v1.ScaleIOVolumeSource"}
		case "secret":
			return Schema{of: "api.core.v1.SecretVolumeSource"}
		case "storageos":
			return Schema{of: "api.core.v1.StorageOSVolumeSource"}
		case "vsphereVolume":
			return Schema{of: "api.core.v1.VsphereVirtualDiskVolumeSource"}
		}
	case "api.core.v1.VolumeMount":
		switch name {
		case "mountPath", "mountPropagation", "name", "readOnly", "recursiveReadOnly", "subPath", "subPathExpr":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.VolumeMountStatus":
		switch name {
		case "mountPath", "name", "readOnly", "recursiveReadOnly":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.VolumeNodeAffinity":
		switch name {
		case "required":
			return Schema{of: "api.core.v1.NodeSelector"}
		}
	case "api.core.v1.VolumeProjection":
		switch name {
		case "clusterTrustBundle":
			return Schema{of: "api.core.v1.ClusterTrustBundleProjection"}
		case "configMap":
			return Schema{of: "api.core.v1.ConfigMapProjection"}
		case "downwardAPI":
			return Schema{of: "api.core.v1.DownwardAPIProjection"}
		case "podCertificate":
			return Schema{of: "api.core.v1.PodCertificateProjection"}
		case "secret":
			return Schema{of: "api.core.v1.SecretProjection"}
		case "serviceAccountToken":
			return Schema{of: "api.core.v1.ServiceAccountTokenProjection"}
		}
	case "api.core.v1.VolumeResourceRequirements":
		switch name {
		case "limits", "requests":
			return Schema{of: "map of type scalar"}
		}
	case "api.core.v1.VsphereVirtualDiskVolumeSource":
		switch name {
		case "fsType", "storagePolicyID", "storagePolicyName", "volumePath":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.WeightedPodAffinityTerm":
		switch name {
		case "podAffinityTerm":
			return Schema{of: "api.core.v1.PodAffinityTerm"}
		case "weight":
			return Schema{of: "scalar"}
		}
	case "api.core.v1.WindowsSecurityContextOptions":
		switch name {
		case "gmsaCredentialSpec", "gmsaCredentialSpecName", "hostProcess", "runAsUserName":
			return Schema{of: "scalar"}
		}
	case "api.discovery.v1.Endpoint":
		switch name {
		case "addresses":
			return Schema{of: "scalar", set: true}
		case "conditions":
			return Schema{of: "api.discovery.v1.EndpointConditions"}
		case "deprecatedTopology":
			return Schema{of: "map of string scalar"}
		case "hints":
			return Schema{of: "api.discovery.v1.EndpointHints"}
		case "hostname", "nodeName", "zone":
			return Schema{of: "scalar"}
		case "targetRef":
			return Schema{of: "api.core.v1.ObjectReference"}
		}
	case "api.discovery.v1.EndpointConditions":
		switch name {
		case "ready", "serving", "terminating":
			return Schema{of: "scalar"}
		}
	case "api.discovery.v1.EndpointHints":
		switch name {
		case "forNodes":
			return Schema{of: "api.discovery.v1.ForNode"}
		case "forZones":
			return Schema{of: "api.discovery.v1.ForZone"}
		}
	case "api.discovery.v1.EndpointSlice":
		switch name {
		case "addressType", "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "endpoints":
			return Schema{of: "api.discovery.v1.Endpoint"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "ports":
			return Schema{of: "api.discovery.v1.EndpointPort"}
		}
	case "api.events.v1.Event":
		switch name {
		case "action", "apiVersion", "deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp", "eventTime", "kind", "note", "reason", "reportingController", "reportingInstance", "type":
			return Schema{of: "scalar"}
		case "deprecatedSource":
			return Schema{of: "api.core.v1.EventSource"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "regarding", "related":
			return Schema{of: "api.core.v1.ObjectReference"}
		case "series":
			return Schema{of: "api.events.v1.EventSeries"}
		}
	case "api.flowcontrol.v1.ExemptPriorityLevelConfiguration":
		switch name {
		case "lendablePercent", "nominalConcurrencyShares":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.FlowDistinguisherMethod":
		switch name {
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.FlowSchema":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.flowcontrol.v1.FlowSchemaSpec"}
		case "status":
			return Schema{of: "api.flowcontrol.v1.FlowSchemaStatus"}
		}
	case "api.flowcontrol.v1.FlowSchemaSpec":
		switch name {
		case "distinguisherMethod":
			return Schema{of: "api.flowcontrol.v1.FlowDistinguisherMethod"}
		case "matchingPrecedence":
			return Schema{of: "scalar"}
		case "priorityLevelConfiguration":
			return Schema{of: "api.flowcontrol.v1.PriorityLevelConfigurationReference"}
		case "rules":
			return Schema{of: "api.flowcontrol.v1.PolicyRulesWithSubjects"}
		}
	case "api.flowcontrol.v1.FlowSchemaStatus":
		switch name {
		case "conditions":
			return Schema{of: "api.flowcontrol.v1.FlowSchemaCondition", keys: "type"}
		}
	case "api.flowcontrol.v1.LimitResponse":
		switch name {
		case "queuing":
			return Schema{of: "api.flowcontrol.v1.QueuingConfiguration"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.LimitedPriorityLevelConfiguration":
		switch name {
		case "borrowingLimitPercent", "lendablePercent", "nominalConcurrencyShares":
			return Schema{of: "scalar"}
		case "limitResponse":
			return Schema{of: "api.flowcontrol.v1.LimitResponse"}
		}
	case "api.flowcontrol.v1.NonResourcePolicyRule":
		switch name {
		case "nonResourceURLs", "verbs":
			return Schema{of: "scalar", set: true}
		}
	case "api.flowcontrol.v1.PolicyRulesWithSubjects":
		switch name {
		case "nonResourceRules":
			return Schema{of: "api.flowcontrol.v1.NonResourcePolicyRule"}
		case "resourceRules":
			return Schema{of: "api.flowcontrol.v1.ResourcePolicyRule"}
		case "subjects":
			return Schema{of: "api.flowcontrol.v1.Subject"}
		}
	case "api.flowcontrol.v1.PriorityLevelConfiguration":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.flowcontrol.v1.PriorityLevelConfigurationSpec"}
		case "status":
			return Schema{of: "api.flowcontrol.v1.PriorityLevelConfigurationStatus"}
		}
	case "api.flowcontrol.v1.PriorityLevelConfigurationSpec":
		switch name {
		case "exempt":
			return Schema{of: "api.flowcontrol.v1.ExemptPriorityLevelConfiguration"}
		case "limited":
			return Schema{of: "api.flowcontrol.v1.LimitedPriorityLevelConfiguration"}
		case "type":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.PriorityLevelConfigurationStatus":
		switch name {
		case "conditions":
			return Schema{of: "api.flowcontrol.v1.PriorityLevelConfigurationCondition", keys: "type"}
		}
	case "api.flowcontrol.v1.QueuingConfiguration":
		switch name {
		case "handSize", "queueLengthLimit", "queues":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.ResourcePolicyRule":
		switch name {
		case "apiGroups", "namespaces", "resources", "verbs":
			return Schema{of: "scalar", set: true}
		case "clusterScope":
			return Schema{of: "scalar"}
		}
	case "api.flowcontrol.v1.Subject":
		switch name {
		case "group":
			return Schema{of: "api.flowcontrol.v1.GroupSubject"}
		case "kind":
			return Schema{of: "scalar"}
		case "serviceAccount":
			return Schema{of: "api.flowcontrol.v1.ServiceAccountSubject"}
		case "user":
			return Schema{of: "api.flowcontrol.v1.UserSubject"}
		}
	case "api.networking.v1.HTTPIngressPath":
		switch name {
		case "backend":
			return Schema{of: "api.networking.v1.IngressBackend"}
		case "path", "pathType":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.HTTPIngressRuleValue":
		switch name {
		case "paths":
			return Schema{of: "api.networking.v1.HTTPIngressPath"}
		}
	case "api.networking.v1.IPAddress":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.networking.v1.IPAddressSpec"}
		}
	case "api.networking.v1.IPAddressSpec":
		switch name {
		case "parentRef":
			return Schema{of: "api.networking.v1.ParentReference"}
		}
	case "api.networking.v1.IPBlock":
		switch name {
		case "cidr", "except":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.Ingress":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.networking.v1.IngressSpec"}
		case "status":
			return Schema{of: "api.networking.v1.IngressStatus"}
		}
	case "api.networking.v1.IngressBackend":
		switch name {
		case "resource":
			return Schema{of: "api.core.v1.TypedLocalObjectReference"}
		case "service":
			return Schema{of: "api.networking.v1.IngressServiceBackend"}
		}
	case "api.networking.v1.IngressClass":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.networking.v1.IngressClassSpec"}
		}
	case "api.networking.v1.IngressClassParametersReference":
		switch name {
		case "apiGroup", "kind", "name", "namespace", "scope":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.IngressClassSpec":
		switch name {
		case "controller":
			return Schema{of: "scalar"}
		case "parameters":
			return Schema{of: "api.networking.v1.IngressClassParametersReference"}
		}
	case "api.networking.v1.IngressLoadBalancerIngress":
		switch name {
		case "hostname", "ip":
			return Schema{of: "scalar"}
		case "ports":
			return Schema{of: "api.networking.v1.IngressPortStatus"}
		}
	case "api.networking.v1.IngressLoadBalancerStatus":
		switch name {
		case "ingress":
			return Schema{of: "api.networking.v1.IngressLoadBalancerIngress"}
		}
	case "api.networking.v1.IngressRule":
		switch name {
		case "host":
			return Schema{of: "scalar"}
		case "http":
			return Schema{of: "api.networking.v1.HTTPIngressRuleValue"}
		}
	case "api.networking.v1.IngressServiceBackend":
		switch name {
		case "name":
			return Schema{of: "scalar"}
		case "port":
			return Schema{of: "api.networking.v1.ServiceBackendPort"}
		}
	case "api.networking.v1.IngressSpec":
		switch name {
		case "defaultBackend":
			return Schema{of: "api.networking.v1.IngressBackend"}
		case "ingressClassName":
			return Schema{of: "scalar"}
		case "rules":
			return Schema{of: "api.networking.v1.IngressRule"}
		case "tls":
			return Schema{of: "api.networking.v1.IngressTLS"}
		}
	case "api.networking.v1.IngressStatus":
		switch name {
		case "loadBalancer":
			return Schema{of: "api.networking.v1.IngressLoadBalancerStatus"}
		}
	case "api.networking.v1.IngressTLS":
		switch name {
		case "hosts", "secretName":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.NetworkPolicy":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.networking.v1.NetworkPolicySpec"}
		}
	case "api.networking.v1.NetworkPolicyEgressRule":
		switch name {
		case "ports":
			return Schema{of: "api.networking.v1.NetworkPolicyPort"}
		case "to":
			return Schema{of: "api.networking.v1.NetworkPolicyPeer"}
		}
	case "api.networking.v1.NetworkPolicyIngressRule":
		switch name {
		case "from":
			return Schema{of: "api.networking.v1.NetworkPolicyPeer"}
		case "ports":
			return Schema{of: "api.networking.v1.NetworkPolicyPort"}
		}
	case "api.networking.v1.NetworkPolicyPeer":
		switch name {
		case "ipBlock":
			return Schema{of: "api.networking.v1.IPBlock"}
		case "namespaceSelector", "podSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.networking.v1.NetworkPolicyPort":
		switch name {
		case "endPort", "port", "protocol":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.NetworkPolicySpec":
		switch name {
		case "egress":
			return Schema{of: "api.networking.v1.NetworkPolicyEgressRule"}
		case "ingress":
			return Schema{of: "api.networking.v1.NetworkPolicyIngressRule"}
		case "podSelector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		case "policyTypes":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.ParentReference":
		switch name {
		case "group", "name", "namespace", "resource":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.ServiceBackendPort":
		switch name {
		case "name", "number":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.ServiceCIDR":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.networking.v1.ServiceCIDRSpec"}
		case "status":
			return Schema{of: "api.networking.v1.ServiceCIDRStatus"}
		}
	case "api.networking.v1.ServiceCIDRSpec":
		switch name {
		case "cidrs":
			return Schema{of: "scalar"}
		}
	case "api.networking.v1.ServiceCIDRStatus":
		switch name {
		case "conditions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.Condition", keys: "type"}
		}
	case "api.node.v1.Overhead":
		switch name {
		case "podFixed":
			return Schema{of: "map of type scalar"}
		}
	case "api.node.v1.RuntimeClass":
		switch name {
		case "apiVersion", "handler", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "overhead":
			return Schema{of: "api.node.v1.Overhead"}
		case "scheduling":
			return Schema{of: "api.node.v1.Scheduling"}
		}
	case "api.node.v1.Scheduling":
		switch name {
		case "nodeSelector":
			return Schema{of: "map of string scalar"}
		case "tolerations":
			return Schema{of: "api.core.v1.Toleration"}
		}
	case "api.policy.v1.PodDisruptionBudget":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.policy.v1.PodDisruptionBudgetSpec"}
		case "status":
			return Schema{of: "api.policy.v1.PodDisruptionBudgetStatus"}
		}
	case "api.policy.v1.PodDisruptionBudgetSpec":
		switch name {
		case "maxUnavailable", "minAvailable", "unhealthyPodEvictionPolicy":
			return Schema{of: "scalar"}
		case "selector":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.policy.v1.PodDisruptionBudgetStatus":
		switch name {
		case "conditions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.Condition", keys: "type"}
		case "currentHealthy", "desiredHealthy", "disruptionsAllowed", "expectedPods", "observedGeneration":
			return Schema{of: "scalar"}
		case "disruptedPods":
			return Schema{of: "map of type scalar"}
		}
	case "api.rbac.v1.AggregationRule":
		switch name {
		case "clusterRoleSelectors":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.rbac.v1.ClusterRole":
		switch name {
		case "aggregationRule":
			return Schema{of: "api.rbac.v1.AggregationRule"}
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "rules":
			return Schema{of: "api.rbac.v1.PolicyRule"}
		}
	case "api.rbac.v1.ClusterRoleBinding", "api.rbac.v1.RoleBinding":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "roleRef":
			return Schema{of: "api.rbac.v1.RoleRef"}
		case "subjects":
			return Schema{of: "api.rbac.v1.Subject"}
		}
	case "api.rbac.v1.PolicyRule":
		switch name {
		case "apiGroups", "nonResourceURLs", "resourceNames", "resources", "verbs":
			return Schema{of: "scalar"}
		}
	case "api.rbac.v1.Role":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "rules":
			return Schema{of: "api.rbac.v1.PolicyRule"}
		}
	case "api.resource.v1.AllocatedDeviceStatus":
		switch name {
		case "conditions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.Condition", keys: "type"}
		case "data":
			return Schema{of: ""}
		case "device", "driver", "pool", "shareID":
			return Schema{of: "scalar"}
		case "networkData":
			return Schema{of: "api.resource.v1.NetworkDeviceData"}
		}
	case "api.resource.v1.AllocationResult":
		switch name {
		case "allocationTimestamp":
			return Schema{of: "scalar"}
		case "devices":
			return Schema{of: "api.resource.v1.DeviceAllocationResult"}
		case "nodeSelector":
			return Schema{of: "api.core.v1.NodeSelector"}
		}
	case "api.resource.v1.CELDeviceSelector":
		switch name {
		case "expression":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.CapacityRequestPolicy":
		switch name {
		case "default", "validValues":
			return Schema{of: "scalar"}
		case "validRange":
			return Schema{of: "api.resource.v1.CapacityRequestPolicyRange"}
		}
	case "api.resource.v1.CapacityRequestPolicyRange":
		switch name {
		case "max", "min", "step":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.CapacityRequirements":
		switch name {
		case "requests":
			return Schema{of: "map of type scalar"}
		}
	case "api.resource.v1.Counter":
		switch name {
		case "value":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.CounterSet":
		switch name {
		case "counters":
			return Schema{of: "map of type api.resource.v1.Counter"}
		case "name":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.Device":
		switch name {
		case "allNodes", "allowMultipleAllocations", "bindingConditions", "bindingFailureConditions", "bindsToNode", "name", "nodeName":
			return Schema{of: "scalar"}
		case "attributes":
			return Schema{of: "map of type api.resource.v1.DeviceAttribute"}
		case "capacity":
			return Schema{of: "map of type api.resource.v1.DeviceCapacity"}
		case "consumesCounters":
			return Schema{of: "api.resource.v1.DeviceCounterConsumption"}
		case "nodeSelector":
			return Schema{of: "api.core.v1.NodeSelector"}
		case "taints":
			return Schema{of: "api.resource.v1.DeviceTaint"}
		}
	case "api.resource.v1.DeviceAllocationConfiguration":
		switch name {
		case "opaque":
			return Schema{of: "api.resource.v1.OpaqueDeviceConfiguration"}
		case "requests", "source":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceAllocationResult":
		switch name {
		case "config":
			return Schema{of: "api.resource.v1.DeviceAllocationConfiguration"}
		case "results":
			return Schema{of: "api.resource.v1.DeviceRequestAllocationResult"}
		}
	case "api.resource.v1.DeviceAttribute":
		switch name {
		case "bool", "int", "string", "version":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceCapacity":
		switch name {
		case "requestPolicy":
			return Schema{of: "api.resource.v1.CapacityRequestPolicy"}
		case "value":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceClaim":
		switch name {
		case "config":
			return Schema{of: "api.resource.v1.DeviceClaimConfiguration"}
		case "constraints":
			return Schema{of: "api.resource.v1.DeviceConstraint"}
		case "requests":
			return Schema{of: "api.resource.v1.DeviceRequest"}
		}
	case "api.resource.v1.DeviceClaimConfiguration":
		switch name {
		case "opaque":
			return Schema{of: "api.resource.v1.OpaqueDeviceConfiguration"}
		case "requests":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceClass":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.resource.v1.DeviceClassSpec"}
		}
	case "api.resource.v1.DeviceClassConfiguration":
		switch name {
		case "opaque":
			return Schema{of: "api.resource.v1.OpaqueDeviceConfiguration"}
		}
	case "api.resource.v1.DeviceClassSpec":
		switch name {
		case "config":
			return Schema{of: "api.resource.v1.DeviceClassConfiguration"}
		case "extendedResourceName":
			return Schema{of: "scalar"}
		case "selectors":
			return Schema{of: "api.resource.v1.DeviceSelector"}
		}
	case "api.resource.v1.DeviceConstraint":
		switch name {
		case "distinctAttribute", "matchAttribute", "requests":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceCounterConsumption":
		switch name {
		case "counterSet":
			return Schema{of: "scalar"}
		case "counters":
			return Schema{of: "map of type api.resource.v1.Counter"}
		}
	case "api.resource.v1.DeviceRequest":
		switch name {
		case "exactly":
			return Schema{of: "api.resource.v1.ExactDeviceRequest"}
		case "firstAvailable":
			return Schema{of: "api.resource.v1.DeviceSubRequest"}
		case "name":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.DeviceRequestAllocationResult":
		switch name {
		case "adminAccess", "bindingConditions", "bindingFailureConditions", "device", "driver", "pool", "request", "shareID":
			return Schema{of: "scalar"}
		case "consumedCapacity":
			return Schema{of: "map of type scalar"}
		case "tolerations":
			return Schema{of: "api.resource.v1.DeviceToleration"}
		}
	case "api.resource.v1.DeviceSelector":
		switch name {
		case "cel":
			return Schema{of: "api.resource.v1.CELDeviceSelector"}
		}
	case "api.resource.v1.DeviceSubRequest":
		switch name {
		case "allocationMode", "count", "deviceClassName", "name":
			return Schema{of: "scalar"}
		case "capacity":
			return Schema{of: "api.resource.v1.CapacityRequirements"}
		case "selectors":
			return Schema{of: "api.resource.v1.DeviceSelector"}
		case "tolerations":
			return Schema{of: "api.resource.v1.DeviceToleration"}
		}
	case "api.resource.v1.ExactDeviceRequest":
		switch name {
		case "adminAccess", "allocationMode", "count", "deviceClassName":
			return Schema{of: "scalar"}
		case "capacity":
			return Schema{of: "api.resource.v1.CapacityRequirements"}
		case "selectors":
			return Schema{of: "api.resource.v1.DeviceSelector"}
		case "tolerations":
			return Schema{of: "api.resource.v1.DeviceToleration"}
		}
	case "api.resource.v1.NetworkDeviceData":
		switch name {
		case "hardwareAddress", "interfaceName", "ips":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.OpaqueDeviceConfiguration":
		switch name {
		case "driver":
			return Schema{of: "scalar"}
		case "parameters":
			return Schema{of: ""}
		}
	case "api.resource.v1.ResourceClaim":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.resource.v1.ResourceClaimSpec"}
		case "status":
			return Schema{of: "api.resource.v1.ResourceClaimStatus"}
		}
	case "api.resource.v1.ResourceClaimConsumerReference":
		switch name {
		case "apiGroup", "name", "resource", "uid":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.ResourceClaimSpec":
		switch name {
		case "devices":
			return Schema{of: "api.resource.v1.DeviceClaim"}
		}
	case "api.resource.v1.ResourceClaimStatus":
		switch name {
		case "allocation":
			return Schema{of: "api.resource.v1.AllocationResult"}
		case "devices":
			return Schema{of: "api.resource.v1.AllocatedDeviceStatus", keys: "driver device pool shareID"}
		case "reservedFor":
			return Schema{of: "api.resource.v1.ResourceClaimConsumerReference", keys: "uid"}
		}
	case "api.resource.v1.ResourceClaimTemplate":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.resource.v1.ResourceClaimTemplateSpec"}
		}
	case "api.resource.v1.ResourceClaimTemplateSpec":
		switch name {
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.resource.v1.ResourceClaimSpec"}
		}
	case "api.resource.v1.ResourcePool":
		switch name {
		case "generation", "name", "resourceSliceCount":
			return Schema{of: "scalar"}
		}
	case "api.resource.v1.ResourceSlice":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.resource.v1.ResourceSliceSpec"}
		}
	case "api.resource.v1.ResourceSliceSpec":
		switch name {
		case "allNodes", "driver", "nodeName", "perDeviceNodeSelection":
			return Schema{of: "scalar"}
		case "devices":
			return Schema{of: "api.resource.v1.Device"}
		case "nodeSelector":
			return Schema{of: "api.core.v1.NodeSelector"}
		case "pool":
			return Schema{of: "api.resource.v1.ResourcePool"}
		case "sharedCounters":
			return Schema{of: "api.resource.v1.CounterSet"}
		}
	case "api.scheduling.v1.PriorityClass":
		switch name {
		case "apiVersion", "description", "globalDefault", "kind", "preemptionPolicy", "value":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		}
	case "api.storage.v1.CSIDriver":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.storage.v1.CSIDriverSpec"}
		}
	case "api.storage.v1.CSIDriverSpec":
		switch name {
		case "attachRequired", "fsGroupPolicy", "nodeAllocatableUpdatePeriodSeconds", "podInfoOnMount", "requiresRepublish", "seLinuxMount", "storageCapacity":
			return Schema{of: "scalar"}
		case "tokenRequests":
			return Schema{of: "api.storage.v1.TokenRequest"}
		case "volumeLifecycleModes":
			return Schema{of: "scalar", set: true}
		}
	case "api.storage.v1.CSINode":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.storage.v1.CSINodeSpec"}
		}
	case "api.storage.v1.CSINodeDriver":
		switch name {
		case "allocatable":
			return Schema{of: "api.storage.v1.VolumeNodeResources"}
		case "name", "nodeID", "topologyKeys":
			return Schema{of: "scalar"}
		}
	case "api.storage.v1.CSINodeSpec":
		switch name {
		case "drivers":
			return Schema{of: "api.storage.v1.CSINodeDriver", keys: "name"}
		}
	case "api.storage.v1.CSIStorageCapacity":
		switch name {
		case "apiVersion", "capacity", "kind", "maximumVolumeSize", "storageClassName":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "nodeTopology":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelector"}
		}
	case "api.storage.v1.StorageClass":
		switch name {
		case "allowVolumeExpansion", "apiVersion", "kind", "mountOptions", "provisioner", "reclaimPolicy", "volumeBindingMode":
			return Schema{of: "scalar"}
		case "allowedTopologies":
			return Schema{of: "api.core.v1.TopologySelectorTerm"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "parameters":
			return Schema{of: "map of string scalar"}
		}
	case "api.storage.v1.TokenRequest":
		switch name {
		case "audience", "expirationSeconds":
			return Schema{of: "scalar"}
		}
	case "api.storage.v1.VolumeAttachment":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "api.storage.v1.VolumeAttachmentSpec"}
		case "status":
			return Schema{of: "api.storage.v1.VolumeAttachmentStatus"}
		}
	case "api.storage.v1.VolumeAttachmentSource":
		switch name {
		case "inlineVolumeSpec":
			return Schema{of: "api.core.v1.PersistentVolumeSpec"}
		case "persistentVolumeName":
			return Schema{of: "scalar"}
		}
	case "api.storage.v1.VolumeAttachmentSpec":
		switch name {
		case "attacher", "nodeName":
			return Schema{of: "scalar"}
		case "source":
			return Schema{of: "api.storage.v1.VolumeAttachmentSource"}
		}
	case "api.storage.v1.VolumeAttachmentStatus":
		switch name {
		case "attachError", "detachError":
			return Schema{of: "api.storage.v1.VolumeError"}
		case "attached":
			return Schema{of: "scalar"}
		case "attachmentMetadata":
			return Schema{of: "map of string scalar"}
		}
	case "api.storage.v1.VolumeAttributesClass":
		switch name {
		case "apiVersion", "driverName", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "parameters":
			return Schema{of: "map of string scalar"}
		}
	case "api.storage.v1.VolumeError":
		switch name {
		case "errorCode", "message", "time":
			return Schema{of: "scalar"}
		}
	case "api.storage.v1.VolumeNodeResources":
		switch name {
		case "count":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceColumnDefinition":
		switch name {
		case "description", "format", "jsonPath", "name", "priority", "type":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceConversion":
		switch name {
		case "strategy":
			return Schema{of: "scalar"}
		case "webhook":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookConversion"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinition":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec"}
		case "status":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionStatus"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionNames":
		switch name {
		case "categories", "kind", "listKind", "plural", "shortNames", "singular":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec":
		switch name {
		case "conversion":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceConversion"}
		case "group", "preserveUnknownFields", "scope":
			return Schema{of: "scalar"}
		case "names":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionNames"}
		case "versions":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionVersion"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionStatus":
		switch name {
		case "acceptedNames":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionNames"}
		case "conditions":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionCondition", keys: "type"}
		case "storedVersions":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionVersion":
		switch name {
		case "additionalPrinterColumns":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceColumnDefinition"}
		case "deprecated", "deprecationWarning", "name", "served", "storage":
			return Schema{of: "scalar"}
		case "schema":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceValidation"}
		case "selectableFields":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.SelectableField"}
		case "subresources":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresources"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresourceScale":
		switch name {
		case "labelSelectorPath", "specReplicasPath", "statusReplicasPath":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresources":
		switch name {
		case "scale":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresourceScale"}
		case "status":
			return Schema{of: ""}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceValidation":
		switch name {
		case "openAPIV3Schema":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.ExternalDocumentation":
		switch name {
		case "description", "url":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps":
		switch name {
		case "$ref", "$schema", "description", "exclusiveMaximum", "exclusiveMinimum", "format", "id", "maxItems", "maxLength", "maxProperties", "maximum", "minItems", "minLength", "minProperties", "minimum", "multipleOf", "nullable", "pattern", "required", "title", "type", "uniqueItems", "x-kubernetes-embedded-resource", "x-kubernetes-int-or-string", "x-kubernetes-list-map-keys", "x-kubernetes-list-type", "x-kubernetes-map-type", "x-kubernetes-preserve-unknown-fields":
			return Schema{of: "scalar"}
		case "additionalItems", "additionalProperties", "default", "enum", "example", "items":
			return Schema{of: ""}
		case "allOf", "anyOf", "not", "oneOf":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"}
		case "definitions", "patternProperties", "properties":
			return Schema{of: "map of type apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"}
		case "dependencies":
			return Schema{of: "map of type "}
		case "externalDocs":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.ExternalDocumentation"}
		case "x-kubernetes-validations":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.ValidationRule", keys: "rule"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.SelectableField":
		switch name {
		case "jsonPath":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.ValidationRule":
		switch name {
		case "fieldPath", "message", "messageExpression", "optionalOldSelf", "reason", "rule":
			return Schema{of: "scalar"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookClientConfig":
		switch name {
		case "caBundle", "url":
			return Schema{of: "scalar"}
		case "service":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.ServiceReference"}
		}
	case "apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookConversion":
		switch name {
		case "clientConfig":
			return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.WebhookClientConfig"}
		case "conversionReviewVersions":
			return Schema{of: "scalar"}
		}
	case "apimachinery.pkg.apis.meta.v1.Condition":
		switch name {
		case "lastTransitionTime", "message", "observedGeneration", "reason", "status", "type":
			return Schema{of: "scalar"}
		}
	case "apimachinery.pkg.apis.meta.v1.LabelSelector":
		switch name {
		case "matchExpressions":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.LabelSelectorRequirement"}
		case "matchLabels":
			return Schema{of: "map of string scalar"}
		}
	case "apimachinery.pkg.apis.meta.v1.ManagedFieldsEntry":
		switch name {
		case "apiVersion", "fieldsType", "manager", "operation", "subresource", "time":
			return Schema{of: "scalar"}
		case "fieldsV1":
			return Schema{of: ""}
		}
	case "apimachinery.pkg.apis.meta.v1.ObjectMeta":
		switch name {
		case "annotations", "labels":
			return Schema{of: "map of string scalar"}
		case "creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generateName", "generation", "name", "namespace", "resourceVersion", "selfLink", "uid":
			return Schema{of: "scalar"}
		case "finalizers":
			return Schema{of: "scalar", set: true}
		case "managedFields":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ManagedFieldsEntry"}
		case "ownerReferences":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.OwnerReference", keys: "uid"}
		}
	case "apimachinery.pkg.apis.meta.v1.OwnerReference":
		switch name {
		case "apiVersion", "blockOwnerDeletion", "controller", "kind", "name", "uid":
			return Schema{of: "scalar"}
		}
	case "kube-aggregator.pkg.apis.apiregistration.v1.APIService":
		switch name {
		case "apiVersion", "kind":
			return Schema{of: "scalar"}
		case "metadata":
			return Schema{of: "apimachinery.pkg.apis.meta.v1.ObjectMeta"}
		case "spec":
			return Schema{of: "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceSpec"}
		case "status":
			return Schema{of: "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceStatus"}
		}
	case "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceSpec":
		switch name {
		case "caBundle", "group", "groupPriorityMinimum", "insecureSkipTLSVerify", "version", "versionPriority":
			return Schema{of: "scalar"}
		case "service":
			return Schema{of: "kube-aggregator.pkg.apis.apiregistration.v1.ServiceReference"}
		}
	case "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceStatus":
		switch name {
		case "conditions":
			return Schema{of: "kube-aggregator.pkg.apis.apiregistration.v1.APIServiceCondition", keys: "type"}
		}
	case "kube-aggregator.pkg.apis.apiregistration.v1.ServiceReference":
		switch name {
		case "name", "namespace", "port":
			return Schema{of: "scalar"}
		}
	case "map of array scalar", "map of string scalar", "map of type scalar":
		return Schema{of: "scalar"}
	case "map of type ":
		return Schema{of: ""}
	case "map of type api.resource.v1.Counter":
		return Schema{of: "api.resource.v1.Counter"}
	case "map of type api.resource.v1.DeviceAttribute":
		return Schema{of: "api.resource.v1.DeviceAttribute"}
	case "map of type api.resource.v1.DeviceCapacity":
		return Schema{of: "api.resource.v1.DeviceCapacity"}
	case "map of type apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps":
		return Schema{of: "apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"}
	}
	return Schema{}
}
