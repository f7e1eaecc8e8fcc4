package argocd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// application returns a unit for each source, the last source first, since Argo CD lets it win when two hold the same object.
func (d *Deployer) application(ctx context.Context, site deploy.Site) (units []*deploy.Unit) {
	owner, target := site.Owner, targetOf(site)
	options := manifest.Texts(owner.Value, "spec", "syncPolicy", "syncOptions")
	method := manifest.ClientSide
	if slices.Contains(options, "Replace=true") {
		method = manifest.Replace
	} else if slices.Contains(options, "ServerSideApply=true") {
		method = manifest.ServerSide
	}
	for _, at := range slices.Backward(sourcePaths(owner.Value["spec"])) {
		s := &appSource{Deployer: d, site: site, target: target, holder: owner, at: manifest.Path{"spec"}.Child(at...)}
		if s.text("path")+s.text("chart") == "" && at[0] == "sources" {
			continue // It only lends its files to the others.
		}
		if slices.Contains(options, "CreateNamespace=true") && target.Namespace != "" {
			s.beside.Given = append(s.beside.Given, createdNamespace(site, target.Namespace))
		}
		unit := s.unit(ctx)
		unit.Target, unit.Top, unit.Doubts = target, s.place.Top, s.doubts
		unit.Finish = func(output deploy.Output) deploy.Output { return s.finish(ctx, output) }
		unit.Applier, unit.Method, unit.NeedsNamespace = manifest.ArgoCD, method, target.Namespace == "" && !s.hasPlugin()
		units = append(units, unit)
	}
	return units
}

// createdNamespace returns what CreateNamespace makes, with the labels and annotations that the Application manages.
func createdNamespace(site deploy.Site, name string) *manifest.Object {
	at := manifest.Path{"spec", "syncPolicy", "managedNamespaceMetadata"}
	managed := manifest.Map(site.Owner.Value, at...)
	if managed == nil {
		at = manifest.Path{"spec", "destination", "namespace"}
	}
	namespace := site.StandIn("v1", "Namespace", "", name, at)
	for _, field := range []string{"labels", "annotations"} {
		namespace = namespace.With(manifest.Path{"metadata", field}, managed[field])
	}
	return namespace
}

// appSource is the work on one source of an Application.
type appSource struct {
	*Deployer
	site   deploy.Site
	target deploy.Target
	// holder is the Application with what files of the repository override in it, and at leads to the source there.
	holder *manifest.Object
	at     manifest.Path
	place  deploy.Place
	// hasChart says that the chart of a Helm source is at hand.
	hasChart bool

	// beside is added to the source's output once it is rendered, and doubts apply to all its errors.
	beside deploy.Output
	doubts []manifest.Doubt
}

func (s *appSource) lookup(steps ...any) any {
	return s.at.Child(steps...).Lookup(s.holder.Value)
}

func (s *appSource) text(steps ...any) string {
	return manifest.Text(s.lookup(steps...))
}

// has reports whether the source sets anything for a tool. Argo CD drops a block of zero values.
func (s *appSource) has(tool string) bool {
	return withoutZeros(s.lookup(tool)) != nil
}

func (s *appSource) hasPlugin() bool {
	return s.lookup("plugin") != nil
}

func (s *appSource) fail(findings ...manifest.Finding) *deploy.Unit {
	return s.site.Unit(deploy.Ready(deploy.Failed(findings...)))
}

func (s *appSource) unit(ctx context.Context) *deploy.Unit {
	written := s.text("path")
	if s.text("chart") != "" {
		return s.release()
	}
	address := s.addressOf(s.site, s.text("repoURL"), s.text("targetRevision"), written)
	s.place, s.beside.MayUse = s.locate(s.site, address)
	if givesValues(s.lookup()) {
		s.beside.MayGiveValues = s.beside.MayUse
	}
	switch {
	case s.place.Missing:
		return s.fail(s.MissingPath(s.at.Child("path"), written, s.place.Path, "Argo CD cannot sync this Application"))
	case !s.place.Found() && s.has("helm"):
		return s.release()
	case !s.place.Found():
		return s.site.Unit(deploy.Ready(s.Unfetched(s.place.Remote, manifest.Gap{
			Kind: manifest.GapSource, What: address.String(), Namespace: s.target.Namespace,
			Finding: manifest.Finding{Path: s.at.Child("repoURL"), Message: "this is another repository or revision than the one at hand, so what it applies is not checked"},
		})))
	case !s.Tree.IsFolder(s.place.Path):
		return s.fail(manifest.Finding{Rule: deploy.RuleMissingPath, Path: s.at.Child("path"), Message: fmt.Sprintf("`%s` is a file, and Argo CD reads only a folder", written)})
	}
	s.override(".argocd-source.yaml")
	s.override(".argocd-source-" + s.site.Owner.Name + ".yaml")
	unit := s.byTool(ctx)
	unit.Folder, unit.AskedAt = s.place.Path, s.at.Child("path")
	return unit
}

func (s *appSource) namedTools() []string {
	return slices.DeleteFunc([]string{"helm", "kustomize", "directory", "plugin"}, func(tool string) bool { return !s.has(tool) && (tool != "plugin" || !s.hasPlugin()) })
}

// byTool takes the tool that the source names, or else the one that its folder suggests.
func (s *appSource) byTool(ctx context.Context) *deploy.Unit {
	named := s.namedTools()
	isChart, isKustomization := helm.IsChart(s.Tree, s.place.Path), kustomize.FileIn(s.Tree, s.place.Path) != ""
	lacks := func(tool, file string) *deploy.Unit {
		return s.fail(manifest.Finding{
			Rule: deploy.RuleMissingPath, Path: s.at.Child("path"), Remedy: fmt.Sprintf("Correct the path, or remove `%s`.", tool),
			Message: fmt.Sprintf("the source sets `%s`, but `%s` has no %s", tool, s.text("path"), file),
		})
	}
	if s.hasPlugin() {
		s.lackPlugin(isChart && !isKustomization)
	}
	switch {
	case len(named) > 1:
		return s.fail(manifest.Finding{
			Rule: ruleSource, Path: s.at.Child(named[1]), Remedy: "Keep one of them.",
			Message: fmt.Sprintf("the source sets both `%s` and `%s`, which Argo CD refuses", named[0], named[1]),
		})
	case s.has("helm") && !isChart:
		return lacks("helm", helm.ChartFile)
	case s.has("kustomize") && !isKustomization:
		return lacks("kustomize", "kustomization.yaml")
	case s.has("directory") || !isChart && !isKustomization:
		return s.site.Unit(deploy.Ready(s.directory(ctx)))
	case s.has("helm") || !isKustomization:
		return s.release()
	default:
		return s.site.Unit(s.kustomization(ctx))
	}
}

// lackPlugin notes that a program makes the objects. What is in the folder is judged as the tool that it suggests would render it.
func (s *appSource) lackPlugin(isChart bool) {
	s.beside.MayUse = append(s.beside.MayUse, s.place.Path)
	s.beside.Lack(manifest.Gap{
		Kind: manifest.GapGenerator, What: strings.TrimSpace("plugin " + s.text("plugin", "name")), Namespace: s.target.Namespace,
		Finding: manifest.Finding{Path: s.at.Child("plugin"), Message: "the plugin is a program, and no program is run, so only the files that it starts from are checked"},
	})
	if isChart {
		s.doubts = append(s.doubts, manifest.Doubt{Why: "a plugin renders the chart, with values that are not known"})
	}
}

// override applies a file of the source's folder, such as Image Updater writes.
func (s *appSource) override(name string) {
	path := filepath.Join(s.place.Path, name)
	if !s.Tree.Exists(path) {
		return
	}
	s.beside.Use(deploy.File{Path: s.Tree.Real(path), Part: true})
	data, err := s.Tree.Read(path)
	if err != nil {
		s.beside.Fail(source.Unreadable(s.Tree.Name(path), err))
		return
	}
	for _, document := range parse.Documents(s.Tree.Name(path), data) {
		value, err := document.Value()
		if err != nil {
			s.beside.Fail(document.SyntaxFinding())
			continue
		}
		origin := overridden{Origin: s.holder.Origin, at: s.at, by: document}
		s.holder = s.holder.With(s.at, loader.MergeMaps(manifest.Map(s.lookup()), manifest.Map(value)))
		s.holder.Origin = origin
	}
}

// overridden locates the fields of a source in the file that overrides them.
type overridden struct {
	manifest.Origin
	at manifest.Path
	by *parse.Document
}

func (o overridden) Locate(path manifest.Path) manifest.Location {
	if len(path) > len(o.at) && path.Within(o.at) && o.by.Has(path[len(o.at):]) {
		return o.by.Locate(path[len(o.at):])
	}
	return o.Origin.Locate(path)
}

// expand fills in the variables of Argo CD's build environment. It puts nothing for any other.
func (s *appSource) expand(text string) string {
	owner := s.site.Owner
	return os.Expand(text, func(name string) string {
		if strings.HasPrefix(name, "ARGOCD_APP_REVISION") || name == "unknown" || len(owner.Unknown) > 0 && !strings.HasPrefix(name, "ARGOCD_") && name != "$" {
			return deploy.UnknownText
		}
		return map[string]string{
			"$": "$", "ARGOCD_APP_NAME": owner.Name, "ARGOCD_APP_NAMESPACE": s.target.Namespace, "ARGOCD_APP_PROJECT_NAME": owner.Text("spec", "project"),
			"ARGOCD_APP_SOURCE_REPO_URL": s.text("repoURL"), "ARGOCD_APP_SOURCE_PATH": s.text("path"), "ARGOCD_APP_SOURCE_TARGET_REVISION": s.text("targetRevision"),
		}[name]
	})
}

// finish leaves out what Argo CD never applies, and marks what a plugin fills in.
func (s *appSource) finish(ctx context.Context, output deploy.Output) deploy.Output {
	output = deploy.Join(output, s.beside).Map(func(object *manifest.Object) *manifest.Object {
		if isSkipped(object) {
			return nil
		}
		return object
	})
	if s.hasPlugin() {
		output.Findings = slices.Clone(output.Findings)
		for i, finding := range output.Findings {
			if finding.Rule == kustomize.RuleBuild {
				output.Findings[i] = finding.Doubted(manifest.Doubt{Why: "a plugin builds it, and may write or change files first"})
			}
		}
	}
	if s.hasPlugin() || s.mayBeFilledByPlugin(ctx, output.Objects()) {
		return output.WithUnknownTexts(deploy.HasPlaceholder)
	}
	return output
}

func isSkipped(object *manifest.Object) bool {
	if hook := object.Annotation(manifest.ArgoHook); hook != "" {
		return hook == "Skip"
	}
	events := helm.EventsOf(object)
	return len(events) > 0 && !slices.ContainsFunc(events, func(event string) bool {
		return !strings.HasPrefix(event, "test") && !strings.HasSuffix(event, "-rollback")
	})
}

// withoutZeros returns value without its empty strings, lists and maps, and nil if nothing is left.
func withoutZeros(value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, field := range value {
			if field = withoutZeros(field); field != nil {
				kept[key] = field
			}
		}
		if len(kept) > 0 {
			return kept
		}
	case []any:
		if len(value) > 0 {
			return value
		}
	default:
		if value != "" && value != false {
			return value
		}
	}
	return nil
}
