package helm

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"k8s.io/client-go/kubernetes/scheme"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

const crdGroup, crdKind = "apiextensions.k8s.io", "CustomResourceDefinition"

var (
	quotedAPI = regexp.MustCompile(`["'\s]([a-z0-9-]+(?:\.[a-z0-9-]+)+)/v\d`)
	askedAPI  = regexp.MustCompile(`APIVersions\.Has +"(([a-z0-9-]+(?:\.[a-z0-9-]+)+)/[^"]+)"`)
)

// findGroups lists every API group that a template mentions, since the group may be passed to a helper that calls APIVersions.Has.
func (c *Chart) findGroups() (groups []string) {
	if !c.Mentions(func(text []byte) bool { return bytes.Contains(text, []byte("APIVersions")) }) {
		return nil
	}
	for text := range c.templates {
		for _, match := range quotedAPI.FindAllSubmatch(text, -1) {
			groups = append(groups, string(match[1]))
		}
	}
	slices.Sort(groups)
	return slices.DeleteFunc(slices.Compact(groups), isBuiltInGroup)
}

// isBuiltInGroup keeps a removed API from seeming served because some manifest still uses it.
func isBuiltInGroup(group string) bool {
	return group == crdGroup || group == "apiregistration.k8s.io" || scheme.Scheme.IsGroupRegistered(group)
}

func (c *Chart) findOwnAPIs() []string {
	return c.APIsAmong(func() (crds []*manifest.Object) {
		for name, text := range c.contents {
			if strings.Contains(name, "/crds/") && !strings.Contains(name, "/templates/") || strings.HasPrefix(name, "crds/") {
				crds = append(crds, parse.File(name, text).Objects...)
			}
		}
		return crds
	})
}

// APIsAmong lists the custom APIs that the chart may ask for, and that a cluster with these objects serves: those
// that they define, and those that they use. It calls objects only for a chart that asks.
func (c *Chart) APIsAmong(objects func() []*manifest.Object) (apis []string) {
	if len(c.groups()) == 0 {
		return nil
	}
	for _, object := range objects() {
		if slices.Contains(c.groups(), object.Group()) {
			apis = append(apis, object.APIVersion, object.APIVersion+"/"+object.Kind)
		}
		if group := object.Text("spec", "group"); object.Is(crdGroup, crdKind) && slices.Contains(c.groups(), group) {
			for _, version := range manifest.List(object.Value, "spec", "versions") {
				if api := group + "/" + manifest.Text(version, "name"); manifest.IsTrue(version, "served") {
					apis = append(apis, api, api+"/"+object.Text("spec", "names", "kind"))
				}
			}
		}
	}
	slices.Sort(apis)
	return slices.Compact(apis)
}

// In returns the unit of a release that a deployer installs in a cluster, whose APIs the chart is told.
func (r Release) In(site deploy.Site, target deploy.Target) *deploy.Unit {
	unit := site.Unit(r)
	unit.Target = target
	if r.Path == "" {
		return unit
	}
	chart := r.Loader.Load(r.Path)
	unit.Folder, unit.Late = r.Path, len(chart.groups()) > 0
	if r.APIVersions == nil {
		r.APIVersions = chart.APIsAmong(func() []*manifest.Object {
			objects := slices.Clone(site.All(target.Cluster, crdGroup, crdKind))
			for _, group := range chart.groups() {
				objects = append(objects, site.All(target.Cluster, group, "")...)
			}
			return objects
		})
	}
	unit.Source = r
	return unit
}

// assumeAPIs renders a chart that has failed as if the cluster served all that it asks for. If that helps, it
// reports the failure as the absence of a CRD, which a gap may supply, and returns the second response.
func (j *rendering) assumeAPIs(ctx context.Context, response worker.Response) worker.Response {
	if response.Failure == nil || response.Failure.Unparsed || len(response.Lacking) > 0 {
		return response
	}
	var absent []string
	for text := range j.chart.templates {
		for _, match := range askedAPI.FindAllSubmatch(text, -1) {
			if api := string(match[1]); !slices.Contains(j.APIVersions, api) && !isBuiltInGroup(string(match[2])) {
				absent = append(absent, api)
			}
		}
	}
	if len(absent) == 0 {
		return response
	}
	slices.Sort(absent)
	j.APIVersions = slices.Concat(j.APIVersions, absent)
	again, err := j.ask(ctx, false)
	if err != nil || again.Failure != nil {
		return response
	}
	finding := j.explain(response.Failure)
	finding.Reference = &manifest.Reference{Kind: crdKind, Name: strings.Join(slices.Compact(absent), " "), Absent: true}
	finding.Remedy = "Add the CRD that the chart looks for to what is deployed, or switch off the part that needs it."
	j.output.Report(finding)
	return again
}
