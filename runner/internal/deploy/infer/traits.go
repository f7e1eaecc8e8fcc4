package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// traits is the evidence that takes a pass over a file. It is gathered once, since a file is classified many times.
type traits struct {
	hasYttCode bool
	// hasDirective says that it holds a strategic merge's `$patch`.
	hasDirective, calledPatch bool
	// saved are the objects that a cluster has given a uid and a version.
	saved []*manifest.Object
}

func traitsOf(f *file) traits {
	found := traits{hasYttCode: hasYttCode(f), calledPatch: hasWord(f.Below, "patch", "patches")}
	found.hasDirective = strings.Contains(f.parsed.Text, "$patch") &&
		slices.ContainsFunc(f.parsed.Objects, func(object *manifest.Object) bool { return hasKey(object.Value, "$patch") })
	for _, object := range f.parsed.Objects {
		if object.Text("metadata", "uid") != "" && (manifest.Path{"metadata", "resourceVersion"}).Lookup(object.Value) != nil {
			found.saved = append(found.saved, object)
		}
	}
	return found
}

// yttCode matches the comments that ytt runs. They stand for values, so the YAML around them is incomplete.
var yttCode = regexp.MustCompile(`(?m)^#@ ?(load\(|overlay/)|: #@ `)

// hasYttCode does not count the code that an object carries as text.
func hasYttCode(f *file) bool {
	if !strings.Contains(f.parsed.Text, "#@") {
		return false
	}
	carried := 0
	for _, object := range f.parsed.Objects {
		for _, path := range manifest.PathsOf(object.Value, yttCode.MatchString) {
			carried += strings.Count(object.Text(path...), ": #@ ")
		}
	}
	return len(yttCode.FindAllStringIndex(f.parsed.Text, -1)) > carried
}

func hasKey(value any, key string) bool {
	fields := manifest.Map(value)
	if _, found := fields[key]; found {
		return true
	}
	for _, field := range fields {
		if hasKey(field, key) {
			return true
		}
	}
	return slices.ContainsFunc(manifest.List(value), func(item any) bool { return hasKey(item, key) })
}
