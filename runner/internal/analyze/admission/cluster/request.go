package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Stand-ins for what differs from one create to the next.
const (
	standInUID    = "00000000-0000-4000-8000-000000000000"
	standInHash   = "5d8f7c9b64"
	standInSuffix = "xxxxx"
)

// Request is a create, as validating admission gets it.
type Request struct {
	// Source is the object that is written, and Path the place there of the template that this one is made from.
	Source *manifest.Object
	Path   manifest.Path
	// Parent is the request for the object whose controller makes this one, or nil.
	Parent *Request

	Kind     schema.GroupVersionKind
	Resource schema.GroupResource
	// Object is of an API type, or else unstructured.
	Object metav1.Object
	// Sent is a Pod as it was before the mutating plugins.
	Sent *corev1.Pod

	// Count is how many such objects there are at a time, and CountPath the field of Source that decides it.
	Count     int64
	CountPath manifest.Path

	// doubts hold for every refusal, and guesses for those by a policy that names a field.
	doubts  []manifest.Doubt
	guesses map[string]string
	value   map[string]any
}

// Requests returns the request for an object, and then those for what is made of it.
func (c *Cluster) Requests(object *manifest.Object) []*Request {
	request := &Request{Source: object, Kind: object.GroupKind().WithVersion(object.Version()), Count: 1}
	if request.Object = defaults.Typed(object, c.Settings.KubernetesMinor); request.Object == nil {
		request.Object = &unstructured.Unstructured{Object: defaults.Of(object, c.Settings.KubernetesMinor)}
	}
	return c.admit(request)
}

// admit takes a request up to validating admission, and returns it with those that follow from it.
func (c *Cluster) admit(request *Request) []*Request {
	object := request.Object
	request.Resource = resourceOf(request)
	c.mutate(request)
	if object.GetName() == "" {
		object.SetName(object.GetGenerateName() + standInSuffix)
	}
	object.SetUID(standInUID)
	object.SetCreationTimestamp(metav1.NewTime(time.Now()))
	defaults.Prepare(object, c.Settings.KubernetesMinor)
	allocate(request)

	requests := []*Request{request}
	for _, made := range c.madeOf(request) {
		requests = append(requests, c.admit(made)...)
	}
	return requests
}

func resourceOf(request *Request) schema.GroupResource {
	guess, _ := meta.UnsafeGuessKindToResource(request.Kind)
	if own := request.Source.Schema; own != nil && request.Parent == nil {
		guess.Resource = cmp.Or(own.Definition().Text("spec", "names", "plural"), guess.Resource)
	} else if stem, found := strings.CutSuffix(guess.Resource, "aies"); found {
		guess.Resource = stem + "ays" // as for a Gateway
	}
	return guess.GroupResource()
}

// Value returns the object as its JSON. The caller must not change it.
func (r *Request) Value() map[string]any {
	if r.value == nil {
		r.value = defaults.Value(r.Object)
		r.value["apiVersion"], r.value["kind"] = r.Kind.ToAPIVersionAndKind()
	}
	return r.value
}

// IsNamespace reports whether the object is a Namespace.
func (r *Request) IsNamespace() bool {
	return r.Kind.GroupKind() == schema.GroupKind{Kind: "Namespace"}
}

// Namespace is that of the request, which for a Namespace is its own name.
func (r *Request) Namespace() string {
	if r.IsNamespace() {
		return r.Object.GetName()
	}
	return r.Object.GetNamespace()
}

// Attributes describes the request to the server's libraries, without the object. Its user is an ordinary one.
func (r *Request) Attributes(version string) admission.Attributes {
	anyone := &user.DefaultInfo{Name: "deployer", Groups: []string{user.AllAuthenticated}}
	options := &metav1.CreateOptions{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "CreateOptions"}}
	return admission.NewAttributesRecord(nil, nil, r.Kind, r.Namespace(), r.Object.GetName(), r.Resource.WithVersion(version), "", admission.Create, options, false, anyone)
}

// As returns the object in another version of its kind. Only what the versions have in common is right.
func (r *Request) As(version string) runtime.Object {
	value := manifest.Path{"apiVersion"}.With(r.Value(), schema.GroupVersion{Group: r.Kind.Group, Version: version}.String())
	return &unstructured.Unstructured{Object: value.(map[string]any)}
}

// Subject is what a message calls the object: "it", or for example "its Pods".
func (r *Request) Subject() string {
	switch {
	case r.Parent == nil:
		return "it"
	case r.Kind.Kind == "ReplicaSet":
		return "its ReplicaSet"
	default:
		return "its " + r.Kind.Kind + "s"
	}
}

// Refusal is a finding on a request.
type Refusal struct {
	manifest.Finding
	Request *Request
}

// Refuse returns a refusal at a field of the requested object.
func (r *Request) Refuse(rule string, path manifest.Path, format string, arguments ...any) Refusal {
	doubts := slices.Clone(r.doubts)
	if r.Count == 0 {
		doubts = append(doubts, manifest.Doubt{Why: "as it is written, it makes none"})
	}
	if slices.ContainsFunc(r.Source.Unknown, manifest.Path{"metadata", "namespace"}.Within) {
		doubts = append(doubts, manifest.Doubt{Why: "its namespace is only known at deployment"})
	}
	return Refusal{manifest.Finding{Rule: rule, Object: r.Source, Path: r.Path.Child(path...), Message: fmt.Sprintf(format, arguments...), Doubts: doubts}, r}
}

// By adds the place of what refuses, and the doubts that there are about that.
func (r Refusal) By(what string, policy *manifest.Object, path manifest.Path) Refusal {
	if policy == nil {
		return r
	}
	r.Related = append(slices.Clip(r.Related), manifest.Related{Message: what, Object: policy, Path: path})
	for _, doubt := range slices.Concat(policy.Doubts, policy.Delivery.Doubts) {
		if !slices.Contains(r.Object.Delivery.Doubts, doubt) {
			r = r.Unless(fmt.Sprintf("%s may not be in force, as %s", policy.Ref, doubt.Why))
		}
	}
	for _, vague := range slices.Concat(policy.Unknown, policy.Lost) {
		if !vague.Within(manifest.Path{"metadata", "annotations"}) && !vague.Within(manifest.Path{"metadata", "labels"}) {
			return r.Unless(fmt.Sprintf("%s of %s is not known", vague, policy.Ref))
		}
	}
	return r
}

// Unless adds reasons why the refusal may not happen.
func (r Refusal) Unless(reasons ...string) Refusal {
	for _, why := range reasons {
		r.Finding = r.Doubted(manifest.Doubt{Why: why})
	}
	return r
}

// Gap returns the gap for a policy, or a part of one, that cannot be run.
func Gap(policy *manifest.Object, path manifest.Path, why string) manifest.Gap {
	return manifest.Gap{Kind: manifest.GapPolicy, What: fmt.Sprintf("%s: %s", policy.Ref, why), Finding: manifest.Finding{
		Rule: manifest.RuleNotSeen, Object: policy, Path: path, OfLoading: true, Message: "the policy is not run: " + why,
		Remedy: "Try the manifests on a cluster that has the policy, with `kubectl apply --dry-run=server`.",
	}}
}

// FirstRefused judges the requests that come of one object, save those that come of one which is refused.
func FirstRefused(requests []*Request, judge func(*Request) []Refusal) (refusals []Refusal) {
	refused := map[*Request]bool{}
	for _, request := range requests {
		if refused[request] = refused[request.Parent]; !refused[request] {
			found := judge(request)
			refusals, refused[request] = append(refusals, found...), len(found) > 0
		}
	}
	return refusals
}
