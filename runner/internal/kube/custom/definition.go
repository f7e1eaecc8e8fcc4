package custom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Definition is one CRD. It is safe for concurrent use.
type Definition struct {
	Object        *manifest.Object
	Kind          schema.GroupKind
	ClusterScoped bool

	// judged says that the CRD's own mistakes are reported, so that its instances need not be blamed.
	judged bool
	// deliveries says how each copy of the CRD in the sets reaches a cluster.
	deliveries []*manifest.Delivery
	versions   []crdVersion
	internal   func() (*apiextensions.CustomResourceDefinition, error)

	// minor is the version of the server, once a Catalog holds the CRD.
	minor int

	validated sync.Once
	refusals  field.ErrorList
}

type crdVersion struct {
	name, warning      string
	served, deprecated bool
	schema             func() (*Schema, error)
}

// NewDefinition reads the names and versions of a CRD, and leaves its schemas until they are needed.
func NewDefinition(object *manifest.Object) *Definition {
	spec := object.Value["spec"]
	d := &Definition{
		Object:        object,
		Kind:          schema.GroupKind{Group: manifest.Text(spec, "group"), Kind: manifest.Text(spec, "names", "kind")},
		ClusterScoped: manifest.Text(spec, "scope") == string(apiextensionsv1.ClusterScoped),
	}
	d.internal = sync.OnceValues(func() (*apiextensions.CustomResourceDefinition, error) { return toInternal(object, d.minor) })
	for _, item := range manifest.List(spec, "versions") {
		fields := manifest.Map(item)
		name := manifest.Text(fields, "name")
		d.versions = append(d.versions, crdVersion{
			name:       name,
			warning:    manifest.Text(fields, "deprecationWarning"),
			served:     fields["served"] != nil && fields["served"] != false,
			deprecated: fields["deprecated"] == true,
			schema:     sync.OnceValues(func() (*Schema, error) { return d.compile(name) }),
		})
	}
	slices.SortStableFunc(d.versions, func(a, b crdVersion) int { return version.CompareKubeAwareVersionStrings(b.name, a.name) })
	return d
}

// Names lists what kubectl would call the kind: its own name, plural, singular and short names.
func (d *Definition) Names() []string {
	names := manifest.Map(d.Object.Value, "spec", "names")
	return append([]string{d.Kind.Kind, manifest.Text(names, "plural"), manifest.Text(names, "singular")}, manifest.Texts(names, "shortNames")...)
}

// Served lists the versions that the CRD serves, the preferred one first.
func (d *Definition) Served() []string {
	var names []string
	for _, version := range d.versions {
		if version.served {
			names = append(names, version.name)
		}
	}
	return names
}

func (d *Definition) version(name string) (crdVersion, bool) {
	if i := slices.IndexFunc(d.versions, func(version crdVersion) bool { return version.name == name }); i >= 0 {
		return d.versions[i], true
	}
	return crdVersion{}, false
}

// Predates reports whether the CRD is a copy from before its API reached v1. Platforms install the
// APIs of Kubernetes' own groups, such as Gateway API, and other projects' manifests carry old copies of them.
func (d *Definition) Predates(version string) bool {
	_, exists := d.version(version)
	return !exists && version == "v1" && strings.HasSuffix(d.Kind.Group, ".k8s.io")
}

func (d *Definition) serves(name string) bool {
	version, _ := d.version(name)
	return version.served
}

// Standing reports a version that the CRD does not serve, or has deprecated.
func (d *Definition) Standing(name string) (manifest.Finding, bool) {
	version, exists := d.version(name)
	if len(d.versions) == 0 || (version.served && !version.deprecated) {
		return manifest.Finding{}, false
	}
	finding := manifest.Finding{
		Path:    manifest.Path{"apiVersion"},
		Remedy:  "Use a version that the CRD serves. If the cluster has a newer CRD, check against that one.",
		Related: []manifest.Related{{Message: "the CRD's versions", Object: d.Object, Path: manifest.Path{"spec", "versions"}}},
	}
	switch {
	case !exists:
		finding.Rule, finding.Message = builtin.RuleUnknownKind, fmt.Sprintf("the CRD of %s has no version %s", d.Kind.Kind, hint.Literal(name))
	case !version.served:
		finding.Rule, finding.Message = builtin.RuleRemovedAPI, fmt.Sprintf("the CRD of %s does not serve %s", d.Kind.Kind, name)
	default:
		finding.Rule, finding.Message = builtin.RuleDeprecatedAPI, fmt.Sprintf("%s/%s %s is deprecated", d.Kind.Group, name, d.Kind.Kind)
		finding.Remedy = version.warning
	}
	if i := slices.IndexFunc(d.versions, func(other crdVersion) bool { return other.served && !other.deprecated }); i >= 0 {
		finding.Message += fmt.Sprintf(": use %s/%s", d.Kind.Group, d.versions[i].name)
	}
	return finding, true
}

// Schema compiles a version's schema, once.
func (d *Definition) Schema(name string) (*Schema, error) {
	version, exists := d.version(name)
	if !exists {
		return nil, fmt.Errorf("it has no version %s under spec.versions", hint.Literal(name))
	}
	return version.schema()
}

// CheckSchemas says why instances of some served version could not be validated, if that is so.
func (d *Definition) CheckSchemas() error {
	if _, err := d.internal(); err != nil {
		return err
	}
	if len(d.versions) == 0 {
		return errors.New("it has no spec.versions")
	}
	for _, name := range d.Served() {
		if _, err := d.Schema(name); err != nil {
			return fmt.Errorf("version %s: %w", hint.Shorten(name), err)
		}
	}
	return nil
}

var errNotV1 = errors.New("only CRDs of apiextensions.k8s.io/v1 are read")

// toInternal decodes and defaults a CRD, and prepares it as the server does for a create.
func toInternal(object *manifest.Object, minor int) (*apiextensions.CustomResourceDefinition, error) {
	if object.APIVersion != apiextensionsv1.SchemeGroupVersion.String() {
		return nil, errNotV1
	}
	node := builtin.Find(object.GroupKind()).Shape(apiextensionsv1.SchemeGroupVersion.Version)
	value, _ := decode.Value(object.Value, node, decode.Options{Object: object, Minor: minor})
	text, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("encoding it: %w", err)
	}
	var external apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(text, &external); err != nil {
		return nil, fmt.Errorf("decoding it: %w", err)
	}
	external.Status = apiextensionsv1.CustomResourceDefinitionStatus{}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&external)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, &internal, nil); err != nil {
		return nil, fmt.Errorf("converting it: %w", err)
	}
	return &internal, nil
}
