package argocd

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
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
	at := s.at.Child("helm")
	var faults []manifest.Finding
	read := func(field manifest.Path, written string, use func(path string, data []byte)) {
		if name := s.expand(written); s.hasChart && !s.place.Found() && !strings.HasPrefix(written, "$") && !strings.ContainsAny(name, ":*{") {
			if layer, found := release.ValuesInChart(name); found {
				use(filepath.Join(release.Path, name), []byte(layer.Text))
			} else if !given.IgnoreMissingValueFiles {
				faults = append(faults, helm.NotInChart(field, written, "Argo CD cannot render it"))
			}
			return
		}
		paths, fault := s.findFiles(field, written)
		if fault != nil && (!given.IgnoreMissingValueFiles || field[len(at)] != "valueFiles") {
			faults = append(faults, *fault)
		}
		for _, path := range paths {
			data, _ := s.Tree.Read(path) // It was just found.
			use(path, data)
		}
	}
	for i, written := range given.ValueFiles {
		read(at.Child("valueFiles", i), written, func(path string, data []byte) {
			if !slices.Contains(release.Values.Files(), path) {
				release.Values = append(release.Values, helm.FileLayer(s.Tree, path, data))
			}
		})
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
		read(at.Child("fileParameters", i, "path"), parameter.Path, func(path string, data []byte) {
			release.Values = append(release.Values, helm.TextLayer(worker.SetLiteral, parameter.Name+"="+string(data), "the parameter "+parameter.Name))
			s.beside.Use(deploy.File{Path: path, Part: true})
		})
	}
	if len(faults) > 0 {
		for _, path := range release.Paths() {
			s.beside.Use(deploy.File{Path: path, Part: true})
		}
		return s.fail(faults...)
	}
	return release.In(s.site, s.target)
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

// encrypted matches what the plugin helm-secrets has before the path of a file.
var encrypted = regexp.MustCompile(`^secrets(\+[a-z-]+://[^?]*\?|://)`)

// findFiles returns the real paths that an entry of valueFiles stands for, or why Argo CD would find none.
// It returns neither for a file that is out of sight.
func (s *appSource) findFiles(field manifest.Path, written string) (paths []string, fault *manifest.Finding) {
	name := encrypted.ReplaceAllString(written, "")
	ref, rest, _ := strings.Cut(name, "/")
	place, lender := s.place, s.lender(ref)
	switch {
	case lender != nil:
		name = s.expand(rest)
		address := s.addressOf(s.site, manifest.Text(lender, "repoURL"), manifest.Text(lender, "targetRevision"), staticPart(name))
		place, _ = s.locate(s.site, address)
		place.Path = place.Top
	case strings.HasPrefix(ref, "$") && !strings.Contains(ref, "ARGOCD_") && !deploy.HasVariable(ref):
		return nil, &manifest.Finding{
			Rule: deploy.RuleMissingPath, Path: field, Remedy: "Correct the name, or add a source with this `ref`.",
			Message: fmt.Sprintf("no source of this Application has `ref: %s`, so Argo CD cannot find `%s`", ref[1:], written),
		}
	case strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "http://"):
		place = deploy.Place{Remote: deploy.Fetchable(manifest.Remote{Kind: manifest.RemoteFile, URL: name})}
		if path := s.Cache.Find(place.Remote).Path; path != "" {
			return []string{path}, nil
		}
	case strings.Contains(name, "://"):
		place = deploy.Place{}
	default:
		if name = s.expand(name); strings.HasPrefix(name, "/") {
			place.Path = place.Top
		}
	}
	if place.Top == "" || deploy.HasVariable(name) || strings.Contains(name, "{{") {
		s.lackValues(field, written, place.Remote)
		return nil, nil
	}
	wanted := filepath.Join(place.Path, name)
	matches, _ := s.Tree.Glob(wanted)
	for _, match := range matches {
		if !s.Tree.IsFolder(match) && !s.Escapes(place.Top, s.Tree.Real(match)) {
			paths = append(paths, s.Tree.Real(match))
		}
	}
	switch {
	case len(paths) > 0:
		return paths, nil
	case s.MayBeLeftOut(wanted):
		s.lackValues(field, written, manifest.Remote{})
		return nil, nil
	}
	return nil, new(s.MissingPath(field, written, wanted, "Argo CD cannot render the chart"))
}

// lender returns the source that a path's first step, such as $values, stands for, or nil.
func (s *appSource) lender(step string) any {
	for _, source := range manifest.List(s.holder.Value, "spec", "sources") {
		if ref := manifest.Text(source, "ref"); ref != "" && "$"+ref == step {
			return source
		}
	}
	return nil
}

// lackValues notes a values file that is out of sight. With the chart out of sight too, that gap stands for both.
func (s *appSource) lackValues(field manifest.Path, written string, wanted manifest.Remote) {
	if s.hasChart {
		s.doubts = append(s.doubts, manifest.Doubt{Why: "the values of `" + written + "` are not known"})
		s.beside = deploy.Join(s.beside, s.Unfetched(wanted, manifest.Gap{Kind: manifest.GapValues, What: written, Namespace: s.target.Namespace, Values: s.site.Owner.Name, Finding: manifest.Finding{
			Path: field, Message: "these values are not in this repository, so the chart is rendered without them",
		}}))
	}
}
