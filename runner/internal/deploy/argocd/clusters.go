package argocd

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The cluster that Argo CD runs in.
const ownName, ownServer = "in-cluster", "https://kubernetes.default.svc"

const secretType = "argocd.argoproj.io/secret-type" //nolint:gosec // It is a label's name.

func isClusterSecret(object *manifest.Object) bool {
	return object.Ref.IsSecret() && object.Text("metadata", "labels", secretType) == "cluster"
}

// cluster is what one of Argo CD's cluster Secrets says. Its credentials are never read.
type cluster struct {
	name, server, project string
	labels, annotations   map[string]string
}

// clustersOf returns the clusters whose Secrets are in git, and reports whether Argo CD seems to have no others.
func clustersOf(site deploy.Site) (clusters []cluster, complete bool) {
	isOther := func(object *manifest.Object) bool { return !isClusterSecret(object) }
	secrets := slices.DeleteFunc(slices.Clone(site.All(site.Cluster(), "", "Secret")), isOther)
	if len(secrets) == 0 {
		secrets = slices.DeleteFunc(site.Everywhere("", "Secret"), isOther)
		secrets = slices.DeleteFunc(secrets, func(secret *manifest.Object) bool { return servesAnotherVariant(site, secret) })
	}
	complete = len(secrets) > 0
	for _, secret := range secrets {
		found := cluster{
			name: field(secret, "name"), server: field(secret, "server"), project: field(secret, "project"),
			labels: secret.Pairs("labels"), annotations: secret.Pairs("annotations"),
		}
		if found.server == "" || deploy.IsCiphertext(found.name+found.server) || deploy.HasVariable(found.name+found.server) {
			complete = false
		} else if !slices.ContainsFunc(clusters, func(other cluster) bool { return other.name == found.name && other.server == found.server }) {
			clusters = append(clusters, found)
		}
	}
	for _, maker := range slices.Concat(site.All(site.Cluster(), "external-secrets.io", "ExternalSecret"), site.All(site.Cluster(), "bitnami.com", "SealedSecret")) {
		for _, template := range []manifest.Path{{"spec", "target", "template"}, {"spec", "template"}, {}} {
			complete = complete && maker.Text(template.Child("metadata", "labels", secretType)...) != "cluster"
		}
	}
	return clusters, complete
}

// servesAnotherVariant reports whether a Secret from outside the site's cluster comes with its own copy of the site's ApplicationSet, as a development overlay's does.
func servesAnotherVariant(site deploy.Site, secret *manifest.Object) bool {
	return site.Owner.Kind == "ApplicationSet" && secret.Delivery.Unit != "" && slices.ContainsFunc(site.Everywhere(group, "ApplicationSet"), func(set *manifest.Object) bool {
		return set.Delivery == secret.Delivery && set.Name == site.Owner.Name
	})
}

func field(secret *manifest.Object, key string) string {
	decoded, _ := base64.StdEncoding.DecodeString(secret.Text("data", key))
	return cmp.Or(secret.Text("stringData", key), string(decoded))
}

// isOwnCluster reports whether a destination is the cluster that Argo CD runs in.
func isOwnCluster(name, server string) bool {
	if server == "" {
		return name == "" || name == ownName
	}
	server = strings.TrimSuffix(server, ":443")
	return server == ownServer || server == ownServer+".cluster.local"
}

// targetOf returns where an Application's objects go. A cluster goes by its name, if that is known.
func targetOf(site deploy.Site) deploy.Target {
	destination := manifest.Map(site.Owner.Value, "spec", "destination")
	name, server := manifest.Text(destination, "name"), strings.TrimSuffix(manifest.Text(destination, "server"), "/")
	if !isOwnCluster(name, server) {
		clusters, _ := clustersOf(site)
		if i := slices.IndexFunc(clusters, func(each cluster) bool { return each.server == server || server == "" && each.name == name }); i >= 0 {
			name, server = clusters[i].name, clusters[i].server
		}
	}
	target := site.Unit(nil).Target
	target.Namespace = manifest.Text(destination, "namespace")
	if !isOwnCluster(name, server) {
		target.Cluster, target.Shared = cmp.Or(name, server), true
	}
	return target
}
