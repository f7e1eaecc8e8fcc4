package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// mayShareCluster reports whether the tree leaves it open that two sets are applied to one cluster,
// as separate applications or as an addition to the other. It is false for alternatives, such as dev and prod.
func mayShareCluster(a, b *manifest.Set) bool {
	if a == b || !a.Inferred || !b.Inferred {
		return false
	}
	ours, theirs := environmentOf(a), environmentOf(b)
	if ours != theirs && ours != "" && theirs != "" {
		return false
	}
	if slices.ContainsFunc(a.Sources, func(file string) bool { return slices.Contains(b.Sources, file) }) {
		return false
	}
	onlyA, onlyB, repeated := apart(a, b), apart(b, a), 0
	for id := range onlyA {
		if onlyB[id] {
			repeated++
		}
	}
	// An addition may replace a few objects. An environment is meant to be whole.
	return repeated == 0 || ours == "" && theirs == "" && repeated*2 < max(len(onlyA), len(onlyB))
}

// environmentOf returns the last word of a set's name that names an environment, or "".
func environmentOf(set *manifest.Set) string {
	for _, step := range slices.Backward(strings.Split(set.Name, "/")) {
		if name := environmentIn(step); name != "" {
			return name
		}
	}
	return ""
}

// environmentIn returns the word of a file's or folder's name that stands for an environment, or "".
func environmentIn(name string) string {
	return strings.ToLower(strings.Trim(environmentName.FindString(name), "-_."))
}

// apart returns what set defines in manifests that other does not hold.
func apart(set, other *manifest.Set) map[manifest.Identity]bool {
	shared := map[*manifest.Object]bool{}
	for _, object := range other.Objects {
		shared[object] = true
	}
	defined := map[manifest.Identity]bool{}
	for _, object := range set.Objects {
		if !shared[object] && object.Name != "" && !isCommonGround(object) {
			defined[identity(object)] = true
		}
	}
	return defined
}

// FitTogether reports whether folders, given by their names and objects, can all go to one cluster: no
// two are named for different environments, or define the same object.
func FitTogether(names []string, contents [][]*manifest.Object) bool {
	definers, environment := map[manifest.Identity]int{}, ""
	for i, objects := range contents {
		for step := range strings.SplitSeq(names[i], "/") {
			if match := environmentName.FindStringSubmatch(step); match != nil {
				named := strings.ToLower(match[2])
				if environment = cmp.Or(environment, named); environment != named {
					return false
				}
			}
		}
		for _, object := range objects {
			if other, found := definers[identity(object)]; found && other != i && object.Name != "" && !isCommonGround(object) {
				return false
			}
			definers[identity(object)] = i
		}
	}
	return true
}

// NameVariants reports whether the names of files say that each holds a variant of one object: they are for
// different environments, or each is the object's name with something added. Nor does anyone forget to rename several copies.
func NameVariants(files []string, object string) bool {
	environments, extended := map[string]bool{}, 0
	for _, file := range files {
		stem := strings.TrimSuffix(file, path.Ext(file))
		if name := environmentIn(stem); name != "" {
			environments[name] = true
		}
		if stem != object && strings.Contains(stem, object) {
			extended++
		}
	}
	return len(environments) > 1 || extended == len(files) || len(files) > 2
}
