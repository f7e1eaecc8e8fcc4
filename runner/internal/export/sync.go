package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// syncedKind is a kind that Gatekeeper must copy into its inventory.
type syncedKind struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
}

// customVersions gives the version to sync of the custom kinds that built-in rules need, when their CRD is not at hand.
var customVersions = map[string]string{
	"apps.openshift.io": "v1", "argoproj.io": "v1alpha1", "bitnami.com": "v1alpha1", "cert-manager.io": "v1",
	"external-secrets.io": "v1", "gateway.networking.k8s.io": "v1", "helm.toolkit.fluxcd.io": "v2", "keda.sh": "v1alpha1",
	"kustomize.toolkit.fluxcd.io": "v1", "monitoring.coreos.com": "v1", "networking.istio.io": "v1", "postgresql.cnpg.io": "v1",
	"source.toolkit.fluxcd.io": "v1",
}

// laggingVersions are the kinds of those groups that clusters serve at another version than the rest.
var laggingVersions = map[string]string{"PrometheusAgent": "v1alpha1", "ReferenceGrant": "v1beta1"}

func syncedKinds(options Options, needs []string, code templateCode) ([]syncedKind, error) {
	if len(needs) == 0 && strings.Contains(code.rego+strings.Join(code.libs, ""), "data.inventory") {
		return nil, errors.New("it looks at other objects, but its METADATA has no `needs` to say which to sync")
	}
	var synced []syncedKind
	for _, kind := range options.Settings.Workloads.Expand(needs) {
		if known := builtin.Find(kind); known != nil {
			// A group that is no longer served, such as extensions, needs no sync: its objects are in the group that replaced it.
			if served, version := known.Preferred(options.Settings.KubernetesMinor); served == known {
				synced = append(synced, syncedKind{kind.Group, version.Name, kind.Kind})
			}
			continue
		}
		version := cmp.Or(storageVersion(options.CRDs, kind), laggingVersions[kind.Kind], customVersions[kind.Group])
		switch {
		case version != "":
			synced = append(synced, syncedKind{kind.Group, version, kind.Kind})
		case kind.Group == catalog.AnyGroup:
			return nil, fmt.Errorf("it needs %s, which cannot be synced until `needs` names it as group/Kind", kind.Kind)
		case kind.Group != "":
			return nil, fmt.Errorf("it needs %s, whose version is not known: give its CRD with --crds", kind)
		}
	}
	return synced, nil
}

func storageVersion(crds []*manifest.Object, kind k8sschema.GroupKind) string {
	for _, crd := range crds {
		if crd.Text("spec", "group") != kind.Group || crd.Text("spec", "names", "kind") != kind.Kind {
			continue
		}
		for _, version := range manifest.List(crd.Value, "spec", "versions") {
			if manifest.IsTrue(version, "storage") {
				return manifest.Text(version, "name")
			}
		}
	}
	return ""
}

// requiresSyncData writes the annotation by which `gator sync test` checks that every kind is synced.
func requiresSyncData(kinds []syncedKind) string {
	all := make([][]object, len(kinds))
	for index, kind := range kinds {
		all[index] = []object{{"groups": []string{kind.Group}, "versions": []string{kind.Version}, "kinds": []string{kind.Kind}}}
	}
	return catalog.Literal(all)
}

// syncSet adds to what the cluster syncs, whereas a Config would replace the user's.
func syncSet(kinds []syncedKind) object {
	slices.SortFunc(kinds, func(a, b syncedKind) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind)) })
	return object{
		"apiVersion": "syncset.gatekeeper.sh/v1alpha1",
		"kind":       "SyncSet",
		"metadata":   object{"name": "crosscheck", "labels": exportLabels},
		"spec":       object{"gvks": kinds},
	}
}
