package kube

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// essentials lists the fields that no whole object of a kind is without. A * stands for every item of a list that has some.
var essentials = map[string]string{
	"Deployment":  "spec.selector spec.template.spec.containers.*.image",
	"StatefulSet": "spec.selector spec.template.spec.containers.*.image",
	"DaemonSet":   "spec.selector spec.template.spec.containers.*.image",
	"ReplicaSet":  "spec.selector spec.template.spec.containers.*.image",
	"Job":         "spec.template.spec.restartPolicy spec.template.spec.containers.*.image",
	"CronJob":     "spec.schedule spec.jobTemplate.spec.template.spec.restartPolicy spec.jobTemplate.spec.template.spec.containers.*.image",
	"Pod":         "spec.containers.*.image",

	"Service":                 "spec.ports.*.port|spec.externalName|spec.clusterIP",
	"Ingress":                 "spec.rules|spec.defaultBackend|spec.backend",
	"HorizontalPodAutoscaler": "spec.scaleTargetRef.name spec.maxReplicas",
	"PersistentVolume":        "spec.accessModes spec.capacity",
	"PersistentVolumeClaim":   "spec.accessModes spec.resources",
	"StorageClass":            "provisioner",
	"RoleBinding":             "roleRef.name",
	"ClusterRoleBinding":      "roleRef.name",

	"APIService":                     "spec.version spec.groupPriorityMinimum",
	"CustomResourceDefinition":       "spec.group spec.names",
	"MutatingWebhookConfiguration":   "webhooks.*.clientConfig webhooks.*.sideEffects",
	"ValidatingWebhookConfiguration": "webhooks.*.clientConfig webhooks.*.sideEffects",
}

// LacksEssentials reports whether an object is too incomplete to have been meant as a whole one.
func LacksEssentials(object *manifest.Object) bool {
	if object.Name == "" && object.Text("metadata", "generateName") == "" {
		return true
	}
	return IsBuiltIn(object.GroupKind()) && slices.ContainsFunc(strings.Fields(essentials[object.Kind]), func(alternatives string) bool {
		return !slices.ContainsFunc(strings.Split(alternatives, "|"), func(field string) bool { return has(object.Value, strings.Split(field, ".")) })
	})
}

func has(value any, steps []string) bool {
	switch {
	case len(steps) == 0:
		return value != nil
	case steps[0] != "*":
		return has(manifest.Map(value)[steps[0]], steps[1:])
	}
	items := manifest.List(value)
	return len(items) > 0 && !slices.ContainsFunc(items, func(item any) bool { return !has(item, steps[1:]) })
}
