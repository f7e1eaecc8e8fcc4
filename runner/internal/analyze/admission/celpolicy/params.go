package celpolicy

import (
	"cmp"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// paramsFor returns the objects that a policy is evaluated with, which is one nil if it takes none, or else why the binding cannot be used.
func (p *Policies) paramsFor(b *binding, request *cluster.Request) ([]*manifest.Object, *Failure) {
	if b.paramKind == nil || b.ParamRef == nil {
		return []*manifest.Object{nil}, nil
	}
	broken := func(format string, arguments ...any) *Failure {
		return &Failure{Message: fmt.Sprintf(format, arguments...), At: manifest.Path{"paramKind"}, Denies: true}
	}
	wanted := manifest.Ref{APIVersion: b.paramKind.APIVersion, Kind: b.paramKind.Kind, Namespace: cmp.Or(b.ParamRef.Namespace, request.Namespace()), Name: b.ParamRef.Name}
	clusterScoped, scopeKnown := p.scopeOf(wanted)
	switch {
	case clusterScoped && b.ParamRef.Namespace != "":
		return nil, broken("its binding gives a namespace for the parameters, but %s is cluster-scoped", wanted.Kind)
	case clusterScoped:
		wanted.Namespace = ""
	case scopeKnown && wanted.Namespace == "":
		return nil, broken("its binding looks for a %s in the object's namespace, and the object has none", wanted.Kind)
	}
	candidates := p.List(wanted.Group(), wanted.Kind, wanted.Namespace)
	if !scopeKnown && b.ParamRef.Namespace == "" {
		// One that is written without a namespace may be cluster-scoped.
		candidates = slices.DeleteFunc(slices.Clone(p.Objects), func(object *manifest.Object) bool {
			return object.GroupKind() != wanted.GroupKind() || object.Namespace != wanted.Namespace && object.Text("metadata", "namespace") != ""
		})
	}
	selector := cluster.NewSelector(b.ParamRef.Selector)
	found := slices.DeleteFunc(slices.Clone(candidates), func(object *manifest.Object) bool {
		return wanted.Name != "" && object.Name != wanted.Name || !selector.Matches(labels.Set(object.Pairs("labels")))
	})
	if len(found) > 0 {
		return found, nil
	}
	if !scopeKnown || !p.wouldHold(b, wanted, selector) {
		p.note(cluster.Gap(b.object, manifest.Path{"spec", "paramRef"}, fmt.Sprintf("its parameters, %s, are not in the set", wanted)))
	} else if action := b.ParamRef.ParameterNotFoundAction; action != nil && *action == admissionv1.DenyAction {
		return nil, broken("its parameters, %s, do not exist, and its binding's parameterNotFoundAction is Deny", wanted)
	}
	return nil, nil
}

func (p *Policies) scopeOf(kind manifest.Ref) (clusterScoped, known bool) {
	if kube.IsBuiltIn(kind.GroupKind()) || kube.IsClusterScoped(kind.GroupKind()) {
		return kube.IsClusterScoped(kind.GroupKind()), true
	}
	for _, crd := range p.List("apiextensions.k8s.io", "CustomResourceDefinition", "") {
		if crd.Text("spec", "group") == kind.Group() && crd.Text("spec", "names", "kind") == kind.Kind {
			return crd.Text("spec", "scope") == "Cluster", true
		}
	}
	// A CRD from elsewhere has told the schema analyzer.
	for _, object := range p.Objects {
		if object.GroupKind() == kind.GroupKind() && object.Schema != nil {
			return !object.Namespaced, true
		}
	}
	return false, false
}

// wouldHold reports whether parameters that the set lacks are really absent: it has the binding and creates their namespace,
// and nothing else may make them. A cluster comes with many cluster-scoped objects of the built-in kinds.
func (p *Policies) wouldHold(b *binding, wanted manifest.Ref, selector cluster.Selector) bool {
	if wanted.Namespace == "" && kube.IsBuiltIn(wanted.GroupKind()) || wanted.Namespace != "" && !p.Judges(p.Find("", "Namespace", "", wanted.Namespace)) {
		return false
	}
	if name := cluster.Furniture[wanted.GroupKind()]; name != "" && cmp.Or(wanted.Name, name) == name && selector.Matches(labels.Set{}) {
		return false
	}
	return p.Set.Complete() && p.Judges(b.object) && !p.mayBeGenerated(b, wanted) &&
		!slices.ContainsFunc(p.Settings.External, func(external catalog.External) bool { return external.Kind == wanted.Kind })
}

// mayBeGenerated reports whether a custom resource names the parameters, as one does whose operator makes them.
func (p *Policies) mayBeGenerated(b *binding, wanted manifest.Ref) bool {
	if b.generated == nil {
		b.generated = new(wanted.Name != "" && slices.ContainsFunc(p.Objects, func(object *manifest.Object) bool {
			return !kube.IsBuiltIn(object.GroupKind()) && object.GroupKind() != wanted.GroupKind() &&
				len(manifest.PathsOf(object.Value, func(text string) bool { return text == wanted.Name })) > 0
		}))
	}
	return *b.generated
}

func (p *Policies) stored(param *manifest.Object) runtime.Object {
	if param == nil {
		return nil
	}
	return &unstructured.Unstructured{Object: defaults.Of(param, p.Settings.KubernetesMinor)}
}
