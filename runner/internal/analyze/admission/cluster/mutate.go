package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// mutate does the work of the mutating plugins that are on by default.
func (c *Cluster) mutate(request *Request) {
	switch it := request.Object.(type) {
	case *corev1.Pod:
		request.Sent = it.DeepCopy()
		c.addLimitDefaults(request, it)
		c.addAccount(request, it)
		c.addPriority(request, it)
		addTolerations(&it.Spec)
		c.addRuntimeClass(request, it)
		if c.IsOpenShift() {
			request.guess(OpenShiftDoubt, "securityContext")
		}
	case *corev1.PersistentVolume:
		protect(it, "kubernetes.io/pv-protection")
	case *corev1.PersistentVolumeClaim:
		protect(it, "kubernetes.io/pvc-protection")
		if _, annotated := it.Annotations[corev1.BetaStorageClassAnnotation]; !annotated && it.Spec.StorageClassName == nil {
			it.Spec.StorageClassName = c.defaultClass(request, "storage.k8s.io", "StorageClass", "storageClassName")
		}
	case *networkingv1.Ingress:
		if _, annotated := it.Annotations["kubernetes.io/ingress.class"]; !annotated && it.Spec.IngressClassName == nil {
			it.Spec.IngressClassName = c.defaultClass(request, networkingv1.GroupName, "IngressClass", "ingressClassName")
		}
	}
}

func protect(object metav1.Object, finalizer string) {
	if !slices.Contains(object.GetFinalizers(), finalizer) {
		object.SetFinalizers(append(object.GetFinalizers(), finalizer))
	}
}

// defaultClass returns the name of the class that is marked as the default, or nil.
func (c *Cluster) defaultClass(request *Request, group, kind, field string) *string {
	marked := slices.DeleteFunc(slices.Clone(c.List(group, kind, "")), func(class *manifest.Object) bool {
		prefix := strings.ToLower(kind)
		return class.Annotation(prefix+".kubernetes.io/is-default-class") != "true" && class.Annotation(prefix+".beta.kubernetes.io/is-default-class") != "true"
	})
	if len(marked) != 1 {
		request.guess(fmt.Sprintf("the set does not say which %s is the cluster's default", kind), field)
		return nil
	}
	return new(marked[0].Name)
}

func (c *Cluster) addLimitDefaults(request *Request, pod *corev1.Pod) {
	var all corev1.ResourceRequirements
	for _, object := range c.List("", "LimitRange", pod.Namespace) {
		var own corev1.ResourceRequirements
		// Within a LimitRange the last item wins.
		for _, item := range slices.Backward(Stored[corev1.LimitRange](c, object).Spec.Limits) {
			if item.Type == corev1.LimitTypeContainer {
				defaults.FillResources(&own.Limits, item.Default)
				defaults.FillResources(&own.Requests, item.DefaultRequest)
			}
		}
		for _, container := range defaults.Containers(&pod.Spec) {
			if contested(container.Resources.Limits, all.Limits, own.Limits) || contested(container.Resources.Requests, all.Requests, own.Requests) {
				request.guess("its LimitRanges have different defaults, and the server takes any of them", "limits", "requests")
			}
		}
		if len(object.Unknown)+len(object.Lost) > 0 {
			request.guess(fmt.Sprintf("a value of %s is not known", object.Ref), "limits", "requests")
		}
		defaults.FillResources(&all.Limits, own.Limits)
		defaults.FillResources(&all.Requests, own.Requests)
	}
	var notes []string
	fill := func(own *corev1.ResourceList, given corev1.ResourceList, what string) {
		var names []string
		for name := range given {
			if _, written := (*own)[name]; !written {
				names = append(names, string(name))
			}
		}
		if slices.Sort(names); len(names) > 0 {
			notes = append(notes, strings.Join(names, ", ")+" "+what)
		}
		defaults.FillResources(own, given)
	}
	fillEach := func(containers []corev1.Container, role string) {
		for i := range containers {
			fill(&containers[i].Resources.Requests, all.Requests, "request for "+role+" "+containers[i].Name)
			fill(&containers[i].Resources.Limits, all.Limits, "limit for "+role+" "+containers[i].Name)
		}
	}
	fillEach(pod.Spec.Containers, "container")
	if fillEach(pod.Spec.InitContainers, "init container"); len(notes) > 0 {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "kubernetes.io/limit-ranger", "LimitRanger plugin set: "+strings.Join(notes, "; "))
	}
}

// contested reports whether two lists of defaults differ on an amount that is not written.
func contested(written, first, second corev1.ResourceList) bool {
	for name, amount := range second {
		_, isWritten := written[name]
		if other, both := first[name]; both && !isWritten && !amount.Equal(other) {
			return true
		}
	}
	return false
}

const tokenFolder = "/var/run/secrets/kubernetes.io/serviceaccount"

func (c *Cluster) addAccount(request *Request, pod *corev1.Pod) {
	spec := &pod.Spec
	spec.ServiceAccountName = cmp.Or(spec.ServiceAccountName, "default")
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	account := Stored[corev1.ServiceAccount](c, c.Find("", "ServiceAccount", pod.Namespace, spec.ServiceAccountName))
	if account == nil {
		if account = (&corev1.ServiceAccount{}); spec.ServiceAccountName != "default" && len(spec.ImagePullSecrets) == 0 {
			request.guess("its ServiceAccount, which may add pull secrets, is not in the set", "imagePullSecrets")
		}
	}
	if len(spec.ImagePullSecrets) == 0 {
		spec.ImagePullSecrets = account.ImagePullSecrets
	}
	if !*cmp.Or(spec.AutomountServiceAccountToken, account.AutomountServiceAccountToken, new(true)) {
		return
	}
	mount, mounted := corev1.VolumeMount{Name: "kube-api-access-" + standInSuffix, ReadOnly: true, MountPath: tokenFolder}, false
	for _, container := range defaults.Containers(spec) {
		if !slices.ContainsFunc(container.VolumeMounts, func(own corev1.VolumeMount) bool { return own.MountPath == tokenFolder }) {
			container.VolumeMounts, mounted = append(container.VolumeMounts, mount), true
		}
	}
	if mounted {
		spec.Volumes = append(spec.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{Projected: tokenVolume()}})
	}
}

func tokenVolume() *corev1.ProjectedVolumeSource {
	authority := corev1.ConfigMapProjection{Items: []corev1.KeyToPath{{Key: "ca.crt", Path: "ca.crt"}}}
	authority.Name = rootAuthority
	namespace := corev1.DownwardAPIVolumeFile{Path: "namespace", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"}}
	return &corev1.ProjectedVolumeSource{DefaultMode: new(corev1.ProjectedVolumeSourceDefaultMode), Sources: []corev1.VolumeProjection{
		{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}},
		{ConfigMap: &authority},
		{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{namespace}}},
	}}
}

var systemPriorities = map[string]int32{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

// PriorityClass returns the class that a Pod gets when it names this one or none, and the object that defines it, if one does.
// The class is nil when it is not known.
func (c *Cluster) PriorityClass(name string) (*schedulingv1.PriorityClass, *manifest.Object) {
	for _, object := range c.List(schedulingv1.GroupName, "PriorityClass", "") {
		if class := Stored[schedulingv1.PriorityClass](c, object); object.Name == name || name == "" && class.GlobalDefault {
			return class, object
		}
	}
	if value, builtIn := systemPriorities[name]; builtIn || name == "" {
		return &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Value: value, PreemptionPolicy: new(corev1.PreemptLowerPriority)}, nil
	}
	return nil, nil
}

func (c *Cluster) addPriority(request *Request, pod *corev1.Pod) {
	class, _ := c.PriorityClass(pod.Spec.PriorityClassName)
	if class == nil {
		request.guess("its PriorityClass is not in the set", "priority", "preemptionPolicy")
		return
	}
	pod.Spec.PriorityClassName, pod.Spec.Priority, pod.Spec.PreemptionPolicy = class.Name, &class.Value, class.PreemptionPolicy
}

func addTolerations(spec *corev1.PodSpec) {
	for _, taint := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(spec.Tolerations, func(own corev1.Toleration) bool {
			return (own.Key == taint || own.Key == "") && (own.Effect == corev1.TaintEffectNoExecute || own.Effect == "")
		}) {
			spec.Tolerations = append(spec.Tolerations, corev1.Toleration{
				Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300)),
			})
		}
	}
}

func (c *Cluster) addRuntimeClass(request *Request, pod *corev1.Pod) {
	if pod.Spec.RuntimeClassName == nil {
		return
	}
	class := Stored[nodev1.RuntimeClass](c, c.Find(nodev1.GroupName, "RuntimeClass", "", *pod.Spec.RuntimeClassName))
	if class == nil {
		request.guess("its RuntimeClass is not in the set", "nodeSelector", "overhead", "tolerations")
		return
	}
	if class.Overhead != nil {
		pod.Spec.Overhead = class.Overhead.PodFixed
	}
	if class.Scheduling == nil {
		return
	}
	selector := map[string]string{}
	maps.Copy(selector, pod.Spec.NodeSelector)
	maps.Copy(selector, class.Scheduling.NodeSelector)
	pod.Spec.NodeSelector = selector
	for _, added := range class.Scheduling.Tolerations {
		if !slices.ContainsFunc(pod.Spec.Tolerations, func(own corev1.Toleration) bool { return added.MatchToleration(&own) }) {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations, added)
		}
	}
}
