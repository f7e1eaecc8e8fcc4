package argocd

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// mostRows bounds what a matrix can make of a few lines.
const mostRows = 10_000

// rows returns the parameters that a generator gives. outer are those of the generator before it in a matrix, if any.
func (g *generation) rows(ctx context.Context, generator any, at manifest.Path, outer params) (all []params, err error) {
	for _, name := range slices.Sorted(maps.Keys(manifest.Map(generator))) {
		if name == "selector" {
			continue
		}
		settings, at := manifest.Map(generator, name), at.Child(name)
		values := settings["values"]
		if len(outer) > 0 && name != "matrix" && name != "merge" {
			filled, err := g.fill(ctx, manifest.Path{"values"}.With(settings, nil), at, []params{outer})
			if err != nil {
				return nil, err
			}
			settings = manifest.Map(filled[0])
		}
		rows, err := g.rowsOf(ctx, name, settings, at, outer)
		if err == nil && values != nil {
			rows, err = g.withValues(ctx, rows, values, at.Child("values"), outer)
		}
		if err != nil {
			return nil, err
		}
		if name == "clusters" && manifest.IsTrue(settings, "flatList") {
			rows = []params{{"clusters": rows}}
		}
		all = append(all, rows...)
	}
	return slices.DeleteFunc(all, func(row params) bool {
		pairs := map[string]string{}
		for key, value := range flatten(row) {
			pairs[key] = manifest.Text(value)
		}
		return !deploy.Selects(manifest.Map(generator, "selector"), pairs)
	}), nil
}

func (g *generation) rowsOf(ctx context.Context, name string, settings map[string]any, at manifest.Path, outer params) ([]params, error) {
	switch name {
	case "list":
		return g.list(settings, at)
	case "git":
		return g.git(ctx, settings, at), nil
	case "clusters":
		return g.clusters(settings, at), nil
	case "matrix":
		return g.matrix(ctx, settings, at, outer)
	case "merge":
		return g.merge(ctx, settings, at, outer)
	}
	g.lack(at, "the "+name+" generator of "+g.site.Owner.String(), "this generator asks a live system, so the Applications that it makes are not checked")
	return nil, nil
}

func (g *generation) lack(at manifest.Path, what, message string) {
	gap := manifest.Gap{Kind: manifest.GapGenerator, What: what, Finding: manifest.Finding{Path: at, Message: message}}
	if namespace := g.site.Owner.Text("spec", "template", "spec", "destination", "namespace"); !tag.MatchString(namespace) {
		gap.Namespace = namespace
	}
	if !slices.ContainsFunc(g.output.Gaps, func(other manifest.Gap) bool { return other.What == what }) {
		g.output.Lack(gap)
	}
}

// shaped gives nested parameters the form that the ApplicationSet's language takes.
func (g *generation) shaped(nested params) params {
	if g.isGo {
		return nested
	}
	return flatten(nested)
}

func flatten(nested params) params {
	flat := params{}
	var visit func(key string, value any)
	visit = func(key string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, field := range value {
				visit(key+"."+name, field)
			}
		case []any:
			for index, item := range value {
				visit(key+"."+strconv.Itoa(index), item)
			}
		default:
			flat[key[1:]] = fmt.Sprint(value)
		}
	}
	visit("", nested)
	return flat
}

// withValues adds a generator's `values` to each row, which may fill them.
func (g *generation) withValues(ctx context.Context, rows []params, values any, at manifest.Path, outer params) ([]params, error) {
	visible := make([]params, len(rows))
	for i, row := range rows {
		visible[i] = loader.MergeMaps(row, outer)
	}
	filled, err := g.fill(ctx, values, at, visible)
	for i, value := range filled {
		rows[i] = loader.MergeMaps(rows[i], g.shaped(params{"values": value}))
	}
	return rows, err
}

func (g *generation) list(settings map[string]any, at manifest.Path) (rows []params, err error) {
	for i, element := range manifest.List(settings, "elements") {
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(element))) {
			if _, isText := manifest.Map(element)[key].(string); !isText && !g.isGo && key != "values" {
				return nil, &failure{at.Child("elements", i, key), "without `goTemplate: true` Argo CD takes only strings in a list's elements"}
			}
		}
		rows = append(rows, g.shaped(manifest.Map(element)))
	}
	var more []params
	if yaml.Unmarshal([]byte(manifest.Text(settings, "elementsYaml")), &more) != nil {
		return nil, &failure{at.Child("elementsYaml"), "this is no YAML list of maps once it is filled in"}
	}
	return append(rows, more...), nil
}

var readsMetadata = regexp.MustCompile(`\{\{[^}]*metadata`)

func (g *generation) clusters(settings map[string]any, at manifest.Path) (rows []params) {
	clusters, complete := clustersOf(g.site)
	selector := manifest.Map(withoutZeros(settings["selector"]))
	spec, _ := json.Marshal(g.site.Owner.Value["spec"]) // The value came from JSON.
	// The local cluster needs no Secret. If the template reads its labels or annotations, though, it has one that is not in git.
	if selector == nil && (complete || !readsMetadata.Match(spec)) && !slices.ContainsFunc(clusters, func(each cluster) bool { return each.server == ownServer }) {
		clusters = append(clusters, cluster{name: ownName, server: ownServer})
	}
	for _, each := range clusters {
		if deploy.Selects(selector, each.labels) {
			var metadata map[string]any
			deploy.Decode(map[string]any{"labels": each.labels, "annotations": each.annotations}, &metadata)
			maps.DeleteFunc(metadata, func(_ string, pairs any) bool { return len(manifest.Map(pairs)) == 0 })
			rows = append(rows, g.shaped(params{"name": each.name, "nameNormalized": normalize(each.name), "server": each.server, "project": each.project, "metadata": metadata}))
		}
	}
	if !complete {
		g.lack(at, "the clusters of "+g.site.Owner.String(), "not all the clusters' Secrets can be read in this repository, so the Applications for those are not checked")
	}
	return rows
}

func (g *generation) matrix(ctx context.Context, settings map[string]any, at manifest.Path, outer params) (rows []params, err error) {
	generators, at := manifest.List(settings, "generators"), at.Child("generators")
	if len(generators) != 2 {
		return nil, &failure{at, fmt.Sprintf("a matrix takes exactly two generators, and this has %d", len(generators))}
	}
	firsts, err := g.rows(ctx, generators[0], at.Child(0), outer)
	for _, first := range firsts {
		seconds, err := g.rows(ctx, generators[1], at.Child(1), loader.MergeMaps(first, outer))
		if err != nil {
			return nil, err
		}
		for _, second := range seconds {
			for _, key := range slices.Sorted(maps.Keys(second)) {
				if other, found := first[key]; found && !g.isGo && fmt.Sprint(other) != fmt.Sprint(second[key]) {
					return nil, &failure{at.Child(1), fmt.Sprintf("both generators give %q, with different values, which Argo CD refuses", key)}
				}
			}
			rows = append(rows, loader.MergeMaps(second, first))
		}
		if len(rows) > mostRows {
			g.lack(at, "the matrix of "+g.site.Owner.String(), fmt.Sprintf("it is not followed, since it passes the limit of %d Applications", mostRows))
			return nil, nil
		}
	}
	return rows, err
}

func (g *generation) merge(ctx context.Context, settings map[string]any, at manifest.Path, outer params) (rows []params, err error) {
	generators, keys := manifest.List(settings, "generators"), manifest.Texts(settings, "mergeKeys")
	if len(generators) < 2 || len(keys) == 0 {
		return nil, &failure{at, "a merge takes `mergeKeys` and at least two generators"}
	}
	keyOf := func(row params) string {
		values := make([]any, len(keys))
		for i, key := range keys {
			values[i] = row[key]
		}
		return fmt.Sprintf("%q", values)
	}
	unseen := len(g.output.Gaps)
	for i, generator := range generators {
		given, err := g.rows(ctx, generator, at.Child("generators", i), outer)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			rows, unseen = given, len(g.output.Gaps)
		}
		byKey := map[string]params{}
		for _, row := range given {
			if byKey[keyOf(row)] != nil {
				return nil, &failure{at.Child("generators", i), "two of its rows have the same values for `mergeKeys`, which Argo CD refuses"}
			}
			byKey[keyOf(row)] = row
		}
		for position, row := range rows {
			rows[position] = loader.MergeMaps(row, byKey[keyOf(row)])
		}
	}
	if len(g.output.Gaps) > unseen {
		return nil, nil // Any row may be overridden.
	}
	return rows, nil
}
