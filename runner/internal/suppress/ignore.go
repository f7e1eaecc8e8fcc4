// Package suppress decides which findings the user has asked not to see.
package suppress

import (
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Ignore is an entry of the config. It matches when each of its lists is empty or has a matching glob.
type Ignore struct {
	Rules      []string `json:"rules"`
	Kinds      []string `json:"kinds"`
	Namespaces []string `json:"namespaces"`
	Names      []string `json:"names"`

	// Paths count from Folder, unless they are absolute. One that matches a folder covers all below it.
	Paths  []string `json:"paths"`
	Folder string   `json:"-"`
	// Working is the folder that the names of files count from.
	Working string `json:"-"`

	// Location is where the entry is written.
	Location manifest.Location `json:"-"`

	used atomic.Bool
}

// Ignores are the entries of the config.
type Ignores []*Ignore

// Excluder returns a test of whether an entry with nothing but paths covers a file, which then need not be read.
func (list Ignores) Excluder() func(file string) bool {
	entries := newIndex(slices.DeleteFunc(slices.Clone(list), func(ignore *Ignore) bool { return len(ignore.Rules) > 0 || ignore.isAboutObjects() }))
	return func(file string) bool {
		return use(entries.candidates(subject{}, file), func(ignore *Ignore) bool { return ignore.coversFile(file) })
	}
}

func (x *index) cover(finding *manifest.Finding, ruleNames []string) bool {
	var ref manifest.Ref
	if finding.Object != nil {
		ref = finding.Object.Ref
	}
	names := subject{ruleList: ruleNames, kindList: {ref.Kind, ref.Group() + "/" + ref.Kind}, namespaceList: {ref.Namespace}, nameList: {ref.Name}}
	return use(x.candidates(names, finding.Location.File), func(ignore *Ignore) bool {
		return (finding.Object != nil || !ignore.isAboutObjects()) && ignore.allows(names) && ignore.coversFile(finding.Location.File)
	})
}

// use marks every entry that matches, so that none of two overlapping ones is called unused.
func use(entries []*Ignore, matches func(*Ignore) bool) (matched bool) {
	for _, ignore := range entries {
		if (!matched || !ignore.used.Load()) && matches(ignore) {
			ignore.used.Store(true)
			matched = true
		}
	}
	return matched
}

func (i *Ignore) isAboutObjects() bool {
	return len(i.Kinds)+len(i.Namespaces)+len(i.Names) > 0
}

func (i *Ignore) allows(names subject) bool {
	return allows(i.Rules, names[ruleList]...) && allows(i.Kinds, names[kindList]...) &&
		allows(i.Namespaces, names[namespaceList]...) && allows(i.Names, names[nameList]...)
}

func allows(globs []string, names ...string) bool {
	return len(globs) == 0 || slices.ContainsFunc(globs, func(glob string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return doublestar.MatchUnvalidated(glob, name) })
	})
}

// spellings gives a file's absolute path, and then the way to it from Folder if there is one.
func (i *Ignore) spellings(file string) []string {
	absolute := file
	if !filepath.IsAbs(file) {
		absolute = filepath.Join(i.Working, file)
	}
	spellings := []string{filepath.ToSlash(absolute)}
	if relative, err := filepath.Rel(i.Folder, absolute); err == nil {
		spellings = append(spellings, filepath.ToSlash(relative))
	}
	return spellings
}

func (i *Ignore) coversFile(file string) bool {
	if len(i.Paths) == 0 {
		return true
	}
	spellings := i.spellings(file)
	return slices.ContainsFunc(i.Paths, func(glob string) bool {
		glob = path.Clean(glob)
		// A relative glob such as **/test/** must not see the folders above the project.
		spelling := spellings[len(spellings)-1]
		if filepath.IsAbs(glob) {
			spelling = spellings[0]
		}
		return allows([]string{glob, glob + "/**"}, spelling)
	})
}
