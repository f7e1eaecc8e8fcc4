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

// Exclude reports whether an entry with nothing but paths covers the file, which then need not be read.
func (list Ignores) Exclude(file string) bool {
	return list.use(func(ignore *Ignore) bool {
		return len(ignore.Rules)+len(ignore.Kinds)+len(ignore.Namespaces)+len(ignore.Names) == 0 && ignore.coversFile(file)
	})
}

func (list Ignores) cover(finding *manifest.Finding, ruleNames []string) bool {
	var ref manifest.Ref
	if finding.Object != nil {
		ref = finding.Object.Ref
	}
	return list.use(func(ignore *Ignore) bool {
		aboutObjects := len(ignore.Kinds)+len(ignore.Namespaces)+len(ignore.Names) > 0
		return (finding.Object != nil || !aboutObjects) &&
			allows(ignore.Rules, ruleNames...) && allows(ignore.Kinds, ref.Kind, ref.Group()+"/"+ref.Kind) &&
			allows(ignore.Namespaces, ref.Namespace) && allows(ignore.Names, ref.Name) &&
			ignore.coversFile(finding.Location.File)
	})
}

// use marks every entry that matches, so that none of two overlapping ones is called unused.
func (list Ignores) use(matches func(*Ignore) bool) (matched bool) {
	for _, ignore := range list {
		if matches(ignore) {
			ignore.used.Store(true)
			matched = true
		}
	}
	return matched
}

func allows(globs []string, names ...string) bool {
	return len(globs) == 0 || slices.ContainsFunc(globs, func(glob string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return doublestar.MatchUnvalidated(glob, name) })
	})
}

func (i *Ignore) coversFile(file string) bool {
	if len(i.Paths) == 0 {
		return true
	}
	absolute := file
	if !filepath.IsAbs(file) {
		absolute = filepath.Join(i.Working, file)
	}
	spellings := []string{filepath.ToSlash(absolute)}
	if relative, err := filepath.Rel(i.Folder, absolute); err == nil {
		spellings = append(spellings, filepath.ToSlash(relative))
	}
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
