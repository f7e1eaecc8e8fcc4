package argocd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// helmOptions holds the fields of a source that Argo CD gives to `helm template`.
type helmOptions struct {
	ReleaseName, Namespace, KubeVersion string
	APIVersions, ValueFiles             []string
	Parameters                          []struct {
		Name, Value string
		ForceString bool
	}
	FileParameters []struct{ Name, Path string }

	SkipCrds, SkipTests, SkipSchemaValidation, IgnoreMissingValueFiles bool
}

func (s *appSource) release() *deploy.Unit {
	var given helmOptions
	deploy.Decode(s.lookup("helm"), &given)
	release := helm.Release{
		Loader: s.Charts, Path: s.place.Path, Name: cmp.Or(given.ReleaseName, s.site.Owner.Name), Namespace: cmp.Or(given.Namespace, s.target.Namespace, "default"),
		Remote: helm.Remote{Repository: s.text("repoURL"), Name: cmp.Or(s.text("chart"), s.text("path")), Version: s.text("targetRevision"), At: s.at.Child("repoURL")},
		Options: helm.Options{
			APIVersions: given.APIVersions, KubernetesVersion: given.KubeVersion,
			SkipCRDs: given.SkipCrds, SkipTests: given.SkipTests, SkipSchemas: given.SkipSchemaValidation,
		},
	}
	release.AnyNamespace = given.Namespace+s.target.Namespace == ""
	release.Remote.VersionAt = s.at.Child("targetRevision")
	release.UseFetched(s.wantedChart())
	s.hasChart = release.Path != ""
	if faults := s.addValues(&release, given); len(faults) > 0 {
		for _, path := range release.Paths() {
			s.beside.Use(deploy.File{Path: path, Part: true})
		}
		return s.fail(faults...)
	}
	return release.In(s.site, s.target)
}

// addValues gives a release its values in Argo CD's order: files, inline values, parameters, and parameters from files.
func (s *appSource) addValues(release *helm.Release, given helmOptions) (faults []manifest.Finding) {
	at := s.at.Child("helm")
	for i, written := range given.ValueFiles {
		files, unread := s.readFiles(release, at.Child("valueFiles", i), written, given.IgnoreMissingValueFiles)
		faults = append(faults, unread...)
		for _, file := range files {
			if !slices.Contains(release.Values.Files(), file.path) {
				release.Values = append(release.Values, helm.FileLayer(s.Tree, file.path, file.data))
			}
		}
	}
	for _, inline := range []string{"valuesObject", "values"} {
		if s.lookup("helm", inline) != nil {
			release.Values = append(release.Values, helm.ObjectLayer(s.holder, at.Child(inline)))
			break
		}
	}
	for i, parameter := range given.Parameters {
		syntax := worker.Set
		if parameter.ForceString {
			syntax = worker.SetString
		}
		release.Values = append(release.Values, helm.Parameter(syntax, parameter.Name, withEscapedCommas(s.expand(parameter.Value)), s.holder, at.Child("parameters", i, "value")))
	}
	for i, parameter := range given.FileParameters {
		files, unread := s.readFiles(release, at.Child("fileParameters", i, "path"), parameter.Path, false)
		faults = append(faults, unread...)
		for _, file := range files {
			release.Values = append(release.Values, helm.TextLayer(worker.SetLiteral, parameter.Name+"="+string(file.data), "the parameter "+parameter.Name))
			s.beside.Use(deploy.File{Path: file.path, Part: true})
		}
	}
	return faults
}

// wantedChart returns what has to be fetched for a Helm source. Argo CD writes the address of a registry without a scheme.
func (s *appSource) wantedChart() manifest.Remote {
	repository, name := s.text("repoURL"), s.text("chart")
	switch {
	case name == "":
		return s.place.Remote
	case repository == "":
		return manifest.Remote{}
	case !strings.Contains(repository, "://"):
		repository = "oci://" + repository
	case strings.HasPrefix(repository, "oci://") && strings.HasSuffix(repository, "/"+name):
		name = ""
	}
	return helm.Published(repository, name, s.text("targetRevision"))
}

// withEscapedCommas keeps --set from taking a comma for the start of another assignment, except in a list.
func withEscapedCommas(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return strings.NewReplacer(`\,`, `\,`, ",", `\,`).Replace(value)
}

// givesValues reports whether a source sets any of its chart's values.
func givesValues(source any) bool {
	return slices.ContainsFunc([]string{"valueFiles", "values", "valuesObject", "parameters", "fileParameters"}, func(field string) bool {
		return withoutZeros(manifest.Map(source, "helm")[field]) != nil
	})
}
