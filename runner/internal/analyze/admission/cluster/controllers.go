package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	templatePath = manifest.Path{"spec", "template"}
	claimKind    = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")
)

// madeOf returns what controllers ask for once the parent exists.
func (c *Cluster) madeOf(parent *Request) []*Request {
	switch it := parent.Object.(type) {
	case *appsv1.Deployment:
		made := c.replicaSet(parent, it.Spec.Template, it.Spec.Selector, *it.Spec.Replicas, appsv1.DefaultDeploymentUniqueLabelKey)
		noteReplicas(made.Object.(*appsv1.ReplicaSet), it.Spec)
		if it.Spec.Paused {
			made.Count = 0
		}
		return []*Request{made}
	case *appsv1.ReplicaSet:
		return []*Request{c.pods(parent, templatePath, it.Spec.Template, *it.Spec.Replicas, "replicas")}
	case *corev1.ReplicationController:
		if it.Spec.Template != nil {
			return []*Request{c.pods(parent, templatePath, *it.Spec.Template, *it.Spec.Replicas, "replicas")}
		}
	case *appsv1.StatefulSet:
		return c.ofStatefulSet(parent, it)
	case *appsv1.DaemonSet:
		// There is at least one node.
		return []*Request{c.pods(parent, templatePath, daemonTemplate(it), 1, "template")}
	case *batchv1.CronJob:
		job := &batchv1.Job{ObjectMeta: *it.Spec.JobTemplate.ObjectMeta.DeepCopy(), Spec: *it.Spec.JobTemplate.Spec.DeepCopy()}
		job.Name = it.Name + "-29000000"
		metav1.SetMetaDataAnnotation(&job.ObjectMeta, batchv1.CronJobScheduledTimestampAnnotation, "2025-02-19T21:20:00Z")
		made := c.child(parent, manifest.Path{"spec", "jobTemplate"}, batchv1.SchemeGroupVersion.WithKind("Job"), job)
		if *it.Spec.Suspend {
			made.Count = 0
		}
		return []*Request{made}
	case *batchv1.Job:
		return []*Request{c.ofJob(parent, it)}
	case *corev1.Pod:
		return c.claimsOf(parent, it)
	case *unstructured.Unstructured:
		return c.ofCustom(parent, it.Object)
	}
	return nil
}

// child returns the request for an object that the parent owns, and whose template is at a path of the parent.
func (c *Cluster) child(parent *Request, path manifest.Path, kind schema.GroupVersionKind, object metav1.Object) *Request {
	object.SetNamespace(parent.Object.GetNamespace())
	object.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(parent.Object, parent.Kind)})
	defaults.Apply(object, c.Settings.KubernetesMinor)
	return &Request{
		Source: parent.Source, Path: parent.Path.Child(path...), Parent: parent, Kind: kind, Object: object,
		Count: parent.Count, CountPath: parent.CountPath, doubts: slices.Clone(parent.doubts),
	}
}

func (c *Cluster) replicaSet(parent *Request, template corev1.PodTemplateSpec, selector *metav1.LabelSelector, replicas int32, hashLabel string) *Request {
	set := &appsv1.ReplicaSet{Spec: appsv1.ReplicaSetSpec{Replicas: &replicas, Template: *template.DeepCopy()}}
	metav1.SetMetaDataLabel(&set.Spec.Template.ObjectMeta, hashLabel, standInHash)
	set.Spec.Selector = metav1.CloneSelectorAndAddLabel(orEmpty(selector), hashLabel, standInHash)
	set.Name, set.Labels, set.Annotations = parent.Object.GetName()+"-"+standInHash, maps.Clone(set.Spec.Template.Labels), maps.Clone(parent.Object.GetAnnotations())
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, "deployment.kubernetes.io/revision", "1")
	return c.child(parent, nil, appsv1.SchemeGroupVersion.WithKind("ReplicaSet"), set)
}

// noteReplicas adds the annotations in which the Deployment controller keeps the size of a rollout.
func noteReplicas(set *appsv1.ReplicaSet, spec appsv1.DeploymentSpec) {
	replicas, surge := int(*spec.Replicas), 0
	if rolling := spec.Strategy.RollingUpdate; rolling != nil {
		surge, _ = intstr.GetScaledValueFromIntOrPercent(rolling.MaxSurge, replicas, true)
	}
	set.Annotations["deployment.kubernetes.io/desired-replicas"] = strconv.Itoa(replicas)
	set.Annotations["deployment.kubernetes.io/max-replicas"] = strconv.Itoa(replicas + surge)
}

func orEmpty(selector *metav1.LabelSelector) *metav1.LabelSelector {
	if selector == nil {
		return &metav1.LabelSelector{}
	}
	return selector
}

// pods returns the request for the Pods of a template, whose number a field of the parent's spec gives.
func (c *Cluster) pods(parent *Request, path manifest.Path, template corev1.PodTemplateSpec, count int32, countField string) *Request {
	template = *template.DeepCopy()
	pod := &corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		GenerateName: parent.Object.GetName() + "-", Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
	}}
	made := c.child(parent, path, corev1.SchemeGroupVersion.WithKind("Pod"), pod)
	made.Count, made.CountPath = parent.Count*int64(max(count, 0)), parent.Path.Child("spec", countField)
	return made
}

func (c *Cluster) ofJob(parent *Request, job *batchv1.Job) *Request {
	count := *job.Spec.Parallelism
	if job.Spec.Completions != nil {
		count = min(count, *job.Spec.Completions)
	}
	if *job.Spec.Suspend {
		count = 0
	}
	made := c.pods(parent, templatePath, job.Spec.Template, count, "parallelism")
	pod := made.Object.(*corev1.Pod)
	pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
	if *job.Spec.CompletionMode == batchv1.IndexedCompletion {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, "0")
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, "0")
		pod.GenerateName, pod.Spec.Hostname = job.Name+"-0-", job.Name+"-0"
		addCompletionIndex(&pod.Spec)
	}
	return made
}

func addCompletionIndex(spec *corev1.PodSpec) {
	label := &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: fmt.Sprintf("metadata.labels['%s']", batchv1.JobCompletionIndexAnnotation)}
	index := corev1.EnvVar{Name: "JOB_COMPLETION_INDEX", ValueFrom: &corev1.EnvVarSource{FieldRef: label}}
	for _, container := range defaults.Containers(spec) {
		if !slices.ContainsFunc(container.Env, func(own corev1.EnvVar) bool { return own.Name == index.Name }) {
			container.Env = append(container.Env, index)
		}
	}
}

func (c *Cluster) ofStatefulSet(parent *Request, set *appsv1.StatefulSet) (made []*Request) {
	first := 0
	if set.Spec.Ordinals != nil {
		first = int(set.Spec.Ordinals.Start)
	}
	pods := c.pods(parent, templatePath, set.Spec.Template, *set.Spec.Replicas, "replicas")
	pod := pods.Object.(*corev1.Pod)
	pod.Name = fmt.Sprintf("%s-%d", set.Name, first)
	pod.Spec.Hostname, pod.Spec.Subdomain = pod.Name, set.Spec.ServiceName
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.StatefulSetPodNameLabel, pod.Name)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.PodIndexLabel, strconv.Itoa(first))
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.StatefulSetRevisionLabel, set.Name+"-"+standInHash)

	for i, template := range set.Spec.VolumeClaimTemplates {
		claim := template.DeepCopy()
		claim.Name = template.Name + "-" + pod.Name
		for key, value := range orEmpty(set.Spec.Selector).MatchLabels {
			metav1.SetMetaDataLabel(&claim.ObjectMeta, key, value)
		}
		claims := c.child(parent, manifest.Path{"spec", "volumeClaimTemplates", i}, claimKind, claim)
		claim.OwnerReferences = nil
		claims.Count, claims.CountPath = pods.Count-c.countClaims(set, template.Name, first), pods.CountPath
		made = append(made, claims)

		// A volume of the same name is replaced in place, so that the others keep their paths.
		volume := corev1.Volume{Name: template.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}}
		if at := slices.IndexFunc(pod.Spec.Volumes, func(other corev1.Volume) bool { return other.Name == volume.Name }); at >= 0 {
			pod.Spec.Volumes[at] = volume
		} else {
			pod.Spec.Volumes = append(pod.Spec.Volumes, volume)
		}
	}
	return append(made, pods)
}

// countClaims counts the claims of a StatefulSet that are there already.
func (c *Cluster) countClaims(set *appsv1.StatefulSet, template string, first int) (count int64) {
	for _, claim := range c.List("", claimKind.Kind, set.Namespace) {
		text, found := strings.CutPrefix(claim.Name, template+"-"+set.Name+"-")
		if ordinal, err := strconv.Atoi(text); found && err == nil && ordinal >= first && ordinal < first+int(*set.Spec.Replicas) {
			count++
		}
	}
	return count
}

func daemonTemplate(set *appsv1.DaemonSet) corev1.PodTemplateSpec {
	template := *set.Spec.Template.DeepCopy()
	metav1.SetMetaDataLabel(&template.ObjectMeta, appsv1.DefaultDaemonSetUniqueLabelKey, standInHash)
	metav1.SetMetaDataLabel(&template.ObjectMeta, "pod-template-generation", "1")
	tolerate := func(effect corev1.TaintEffect, keys ...string) {
		for _, key := range keys {
			added := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect}
			template.Spec.Tolerations = append(slices.DeleteFunc(template.Spec.Tolerations, func(own corev1.Toleration) bool { return added.MatchToleration(&own) }), added)
		}
	}
	tolerate(corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	tolerate(corev1.TaintEffectNoSchedule, corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
	if template.Spec.HostNetwork {
		tolerate(corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
	}
	pinToNode(&template.Spec)
	return template
}

// pinToNode replaces the required node affinity, as the DaemonSet controller does for each Pod.
func pinToNode(spec *corev1.PodSpec) {
	spec.Affinity = cmp.Or(spec.Affinity, &corev1.Affinity{})
	spec.Affinity.NodeAffinity = cmp.Or(spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
	spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{"node-" + standInSuffix}}},
	}}}
}

// claimsOf returns the claims for storage and devices that are made for each Pod.
func (c *Cluster) claimsOf(parent *Request, pod *corev1.Pod) (made []*Request) {
	for i, volume := range pod.Spec.Volumes {
		if volume.Ephemeral != nil && volume.Ephemeral.VolumeClaimTemplate != nil {
			template := volume.Ephemeral.VolumeClaimTemplate.DeepCopy()
			claim := &corev1.PersistentVolumeClaim{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
			claim.Name = pod.Name + "-" + volume.Name
			made = append(made, c.child(parent, manifest.Path{"spec", "volumes", i, "ephemeral", "volumeClaimTemplate"}, claimKind, claim))
		}
	}
	for i, wanted := range pod.Spec.ResourceClaims {
		if wanted.ResourceClaimTemplateName == nil {
			continue
		}
		if found := c.Find(resourcev1.GroupName, "ResourceClaimTemplate", pod.Namespace, *wanted.ResourceClaimTemplateName); found != nil {
			claim := Decode[resourcev1.ResourceClaim](manifest.Map(found.Decoded, "spec"))
			claim.GenerateName = pod.Name + "-" + wanted.Name + "-"
			made = append(made, c.child(parent, manifest.Path{"spec", "resourceClaims", i}, resourcev1.SchemeGroupVersion.WithKind("ResourceClaim"), claim))
		}
	}
	return made
}

// ofCustom covers the workloads that are not built in. A Rollout that borrows its template has none.
func (c *Cluster) ofCustom(parent *Request, value map[string]any) []*Request {
	path := c.Settings.Workloads[parent.Kind.GroupKind()]
	if len(path) == 0 || manifest.Map(value, path.Child("spec")...) == nil || manifest.Map(value, "spec", "workloadRef") != nil {
		return nil
	}
	template, replicas := *Decode[corev1.PodTemplateSpec](manifest.Map(value, path...)), int32(1)
	if written, isNumber := (manifest.Path{"spec", "replicas"}).Lookup(value).(int64); isNumber {
		replicas = int32(written)
	}
	if parent.Source.Is("argoproj.io", "Rollout") {
		selector := Decode[metav1.LabelSelector](manifest.Map(value, "spec", "selector"))
		return []*Request{c.replicaSet(parent, template, selector, replicas, "rollouts-pod-template-hash")}
	}
	made := c.pods(parent, path, template, replicas, "replicas")
	made.doubts = append(made.doubts, manifest.Doubt{Why: "its controller may change the pod template"})
	return []*Request{made}
}
