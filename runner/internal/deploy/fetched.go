package deploy

import (
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// ruleMissingVersion is the id under which a chart, version or revision that its host does not have is reported.
const ruleMissingVersion = "missing-version"

// FetchRemedy closes a gap that has something to fetch.
const FetchRemedy = "Run `runner fetch` first."

// Fetchable returns the remote, or nothing if part of it is not known.
func Fetchable(remote manifest.Remote) manifest.Remote {
	if remote.URL == "" || IsUnfilled(remote.URL+remote.Name+remote.Ref+remote.Range) {
		return manifest.Remote{}
	}
	return remote
}

// Unfetched is the output for a remote that is not in the cache: the gap, or an error in its place if the host has said that there is no such thing.
func (w *Workspace) Unfetched(remote manifest.Remote, gap manifest.Gap) (output Output) {
	if !remote.IsZero() {
		gap.Wants = []manifest.Remote{remote}
	}
	output.Lack(gap)
	if why := w.Cache.Find(remote).Absent; why != "" {
		output.Gaps = nil
		output.Report(manifest.Finding{
			Rule: ruleMissingVersion, Message: why, Path: gap.Path, Location: gap.Location, Related: gap.Related, Wants: gap.Wants,
			Reference: &manifest.Reference{Kind: string(remote.Kind), Name: remote.String(), Absent: true},
		})
	}
	return output
}

// LocateFetched finds a path in another repository. While that is not in the cache, the place has only its Remote.
func (w *Workspace) LocateFetched(remote manifest.Remote, inRepository string) Place {
	if IsUnfilled(inRepository) {
		return Place{}
	}
	top := w.Cache.Find(Fetchable(remote)).Path
	if top == "" {
		return Place{Remote: Fetchable(remote)}
	}
	place := Place{Top: top, Path: w.Tree.Real(filepath.Join(top, rooted(inRepository)))}
	if place.Missing = !w.Tree.Exists(place.Path); place.Missing && w.MayBeLeftOut(place.Path) {
		return Place{}
	}
	return place
}

// Escapes reports whether from is fetched and path lies outside that download. Fetched content must never read the user's files.
func (w *Workspace) Escapes(from, path string) bool {
	top := w.Cache.Top(from)
	return top != "" && w.Cache.Top(path) != top
}

// Attributed returns the output with the findings and gaps that lie in fetched files moved to where those are asked for.
// askerOf gives nil for any other file.
func (o Output) Attributed(askerOf func(file string) *manifest.Fetched) Output {
	move := func(finding *manifest.Finding) {
		if asker := askerOf(finding.Location.File); asker != nil && finding.Object == nil {
			finding.Related = append(slices.Clip(finding.Related), manifest.Related{Message: manifest.WrittenInFetched, Location: finding.Location})
			finding.Location, finding.Path = asker.Location, asker.At
		}
	}
	o.Findings, o.Gaps, o.Aims = slices.Clone(o.Findings), slices.Clone(o.Gaps), slices.Clone(o.Aims)
	for i := range o.Findings {
		move(&o.Findings[i])
	}
	for i := range o.Gaps {
		move(&o.Gaps[i].Finding)
	}
	o.Aims = slices.DeleteFunc(o.Aims, func(aim Aim) bool { return aim.Missed != nil && askerOf(aim.Missed.Location.File) != nil })
	return o
}

// withoutCache moves the findings in fetched files to the unit's owner, where the user can act on them, and drops those files from the output.
func withoutCache(fetched *cache.Cache, unit *Unit, output Output) Output {
	isCached := func(file File) bool { return fetched.Holds(file.Path) }
	if !fetched.Holds(unit.Folder) && !slices.ContainsFunc(output.Files, isCached) {
		return output
	}
	asker := &manifest.Fetched{At: unit.AskedAt}
	if own := slices.DeleteFunc(slices.Clone(output.Files), isCached); len(own) > 0 || unit.Applier != manifest.Unclaimed {
		output.Files = own
	}
	output = output.Attributed(func(file string) *manifest.Fetched {
		if fetched.Holds(file) {
			return asker
		}
		return nil
	})
	if !fetched.Holds(unit.Folder) {
		return output
	}
	return output.Map(func(object *manifest.Object) *manifest.Object {
		if object.Fetched == nil || fetched.Holds(object.Fetched.Location.File) {
			object = object.Copy()
			object.Fetched = asker
		}
		return object
	})
}
