package argocd

import (
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// git gives a row for each folder, or each entry of a file, that its patterns pick.
func (g *generation) git(ctx context.Context, settings map[string]any, at manifest.Path) (rows []params) {
	field := "files"
	if len(manifest.List(settings, "directories")) > 0 {
		field = "directories"
	}
	items := manifest.List(settings, field)
	first := max(0, slices.IndexFunc(items, func(item any) bool { return !manifest.IsTrue(item, "exclude") }))
	written := manifest.Text(items, first, "path")
	address := g.addressOf(g.site, manifest.Text(settings, "repoURL"), manifest.Text(settings, "revision"), staticPart(written))
	place, mayUse := g.locate(g.site, address)
	g.output.MayUse = append(g.output.MayUse, mayUse...)
	if place.Top == "" {
		g.output = deploy.Join(g.output, g.Unfetched(place.Remote, manifest.Gap{Kind: manifest.GapSource, What: address.String(), Finding: manifest.Finding{
			Path: at.Child("repoURL"), Message: "this is another repository or revision than the one at hand, so the Applications that it gives are not checked",
		}}))
		return nil
	}
	g.top = place.Top
	files := g.filesIn(ctx, place.Top)
	if field == "directories" {
		for _, folder := range picked(foldersOf(files), items, func(pattern, name string) bool { matches, _ := path.Match(pattern, name); return matches }) {
			rows = append(rows, g.pathParams(settings, folder, ""))
		}
	} else {
		rows = g.gitFiles(settings, files, items)
	}
	// After another generator, the pattern may well match for only some of that one's rows.
	if asWritten := g.site.Owner.Text(at.Child(field, first, "path")...); len(rows) == 0 && asWritten == written {
		g.output.Report(manifest.Finding{
			Rule: deploy.RuleMissingPath, Severity: manifest.Warning, Path: at.Child(field, first, "path"),
			Message: fmt.Sprintf("`%s` matches nothing in this repository, so the generator makes no Application", written),
		})
	}
	return rows
}

// foldersOf lists all the folders above the files, except for hidden ones.
func foldersOf(files []source.File) (folders []string) {
	for _, file := range files {
		for folder := path.Dir(file.Below); folder != "."; folder = path.Dir(folder) {
			if !strings.Contains("/"+folder, "/.") {
				folders = append(folders, folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// picked returns the names that an item includes and none excludes.
func picked(names []string, items []any, matches func(pattern, name string) bool) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		matched := func(excludes bool) bool {
			return slices.ContainsFunc(items, func(item any) bool {
				return manifest.IsTrue(item, "exclude") == excludes && matches(manifest.Text(item, "path"), name)
			})
		}
		return !matched(false) || matched(true)
	})
}

// matchesPathspec matches as `git ls-files` does, where * crosses folders. It also lets **/ stand for no
// folder, as Argo CD's newer globbing does, since a file that is missed would pass for undeployed.
func matchesPathspec() func(pattern, name string) bool {
	compiled := map[string]*regexp.Regexp{}
	wildcards := strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`)
	return func(pattern, name string) bool {
		if _, known := compiled[pattern]; !known {
			compiled[pattern], _ = regexp.Compile("^" + wildcards.Replace(regexp.QuoteMeta(path.Clean(pattern))) + "$")
		}
		return compiled[pattern] != nil && compiled[pattern].MatchString(name)
	}
}

func (g *generation) gitFiles(settings map[string]any, files []source.File, items []any) (rows []params) {
	byName := map[string]source.File{}
	for _, file := range files {
		byName[file.Below] = file
		for _, link := range file.Links {
			byName[source.Below(g.Tree.Abs(link), g.top)] = file
		}
	}
	for _, name := range picked(slices.Sorted(maps.Keys(byName)), items, matchesPathspec()) {
		data, err := g.Tree.Read(byName[name].Real)
		if err != nil {
			g.output.Fail(source.Unreadable(byName[name].Name, err))
			continue
		}
		var content any
		if documents := parse.Documents(byName[name].Name, data); len(documents) > 0 {
			if content, err = documents[0].Value(); err != nil {
				g.output.Fail(documents[0].SyntaxFinding())
				continue
			}
		}
		// A manifest or a chart may serve as the mark of its folder, and has its own role then.
		if manifest.Text(content, "apiVersion") == "" {
			g.output.Use(deploy.File{Path: byName[name].Real, Part: true})
		}
		entries, isList := content.([]any)
		if !isList {
			entries = []any{content}
		}
		for _, entry := range entries {
			row := loader.MergeMaps(g.shaped(manifest.Map(entry)), nil)
			maps.Copy(row, g.pathParams(settings, path.Dir(name), path.Base(name)))
			rows = append(rows, row)
		}
	}
	return rows
}

// pathParams describe a folder, and a file in it if one is given.
func (g *generation) pathParams(settings map[string]any, folder, file string) params {
	about := params{"basename": path.Base(folder), "basenameNormalized": normalize(path.Base(folder))}
	if file != "" {
		about["filename"], about["filenameNormalized"] = file, normalize(file)
	}
	prefix, segments := manifest.Text(settings, "pathParamPrefix"), []any{}
	for segment := range strings.SplitSeq(folder, "/") {
		segments = append(segments, segment)
	}
	if g.isGo {
		about["path"], about["segments"] = folder, segments
		if prefix != "" {
			return params{prefix: params{"path": about}}
		}
		return params{"path": about}
	}
	key := strings.TrimPrefix(prefix+".path", ".")
	row := flatten(params{key: about})
	row[key] = folder
	for i, segment := range segments {
		row[fmt.Sprintf("%s[%d]", key, i)] = segment
	}
	return row
}
