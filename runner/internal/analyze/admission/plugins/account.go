package plugins

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleUnmountable = "unmountable-secret"

func accountOf(spec map[string]any) string {
	return cmp.Or(manifest.Text(spec, "serviceAccountName"), manifest.Text(spec, "serviceAccount"), "default")
}

func limitsSecrets(account *manifest.Object) bool {
	if account == nil {
		return false
	}
	enforced, _ := strconv.ParseBool(account.Annotation("kubernetes.io/enforce-mountable-secrets"))
	return enforced
}

func unmountableSecrets(c *cluster.Cluster, request *cluster.Request, pod *corev1.Pod) (refusals []cluster.Refusal) {
	account := c.Find("", "ServiceAccount", pod.Namespace, pod.Spec.ServiceAccountName)
	if !limitsSecrets(account) {
		return nil
	}
	need := func(list, secret string, path manifest.Path) {
		if !slices.ContainsFunc(manifest.List(account.Decoded, list), func(listed any) bool { return manifest.Text(listed, "name") == secret }) {
			refusal := request.Refuse(ruleUnmountable, path, "Secret %q is not among the %s of ServiceAccount %q, which allows no others", secret, list, account.Name)
			refusals = append(refusals, refusal.By("the list", account, manifest.Path{list}))
		}
	}
	for i, volume := range pod.Spec.Volumes {
		if volume.Secret != nil {
			need("secrets", volume.Secret.SecretName, manifest.Path{"spec", "volumes", i, "secret", "secretName"})
		}
	}
	for _, each := range containersOf(pod) {
		for i, variable := range each.Env {
			if variable.ValueFrom != nil && variable.ValueFrom.SecretKeyRef != nil {
				need("secrets", variable.ValueFrom.SecretKeyRef.Name, each.path.Child("env", i, "valueFrom", "secretKeyRef", "name"))
			}
		}
		for i, source := range each.EnvFrom {
			if source.SecretRef != nil {
				need("secrets", source.SecretRef.Name, each.path.Child("envFrom", i, "secretRef", "name"))
			}
		}
	}
	for i, secret := range pod.Spec.ImagePullSecrets {
		need("imagePullSecrets", secret.Name, manifest.Path{"spec", "imagePullSecrets", i, "name"})
	}
	return refusals
}
