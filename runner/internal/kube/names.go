package kube

import "strings"

// NamesKind reports whether word is kind or its plural, in any case.
func NamesKind(word, kind string) bool {
	word, kind = strings.ToLower(word), strings.ToLower(kind)
	if stem, ok := strings.CutSuffix(kind, "y"); ok && word == stem+"ies" {
		return true
	}
	return word == kind || word == kind+"s" || word == kind+"es"
}

// ShortNames are the abbreviations that kubectl users type for kinds.
var ShortNames = map[string]string{
	"cj":     "CronJob",
	"cm":     "ConfigMap",
	"crd":    "CustomResourceDefinition",
	"deploy": "Deployment",
	"ds":     "DaemonSet",
	"hpa":    "HorizontalPodAutoscaler",
	"hr":     "HelmRelease",
	"ing":    "Ingress",
	"ks":     "Kustomization",
	"netpol": "NetworkPolicy",
	"ns":     "Namespace",
	"pdb":    "PodDisruptionBudget",
	"po":     "Pod",
	"pv":     "PersistentVolume",
	"pvc":    "PersistentVolumeClaim",
	"quota":  "ResourceQuota",
	"rc":     "ReplicationController",
	"ro":     "Rollout",
	"rs":     "ReplicaSet",
	"sa":     "ServiceAccount",
	"sc":     "StorageClass",
	"sts":    "StatefulSet",
	"svc":    "Service",
}
