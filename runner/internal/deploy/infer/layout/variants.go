package layout

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// variant is a part of the tree that is an alternative to another, as dev/ is to prod/.
// The whole tree is the outermost one.
type variant struct {
	name     string
	parent   *variant
	children []*variant

	// folders are those in the variant but in none of its children.
	folders []*Folder

	// repeated is an object that the folder rival defines too.
	repeated *manifest.Object
	rival    string

	// kin leads towards the one variant that stands for all that are rivals, directly or through others.
	kin *variant
}

// ownFiles ends the steps of every folder, so that a folder's files can be the rival of a folder below it.
const ownFiles = "."

var environmentName = regexp.MustCompile(`(?i)(^|[-_.])(dev|development|local|test|testing|qa|uat|stg|stage|staging|preprod|prd|prod|production|live|sandbox)\d*($|[-_.])`)

func steps(folder *Folder) []string {
	if folder.Name == "." {
		return []string{ownFiles}
	}
	return append(strings.Split(folder.Name, "/"), ownFiles)
}

// findVariants returns the outermost variant. The folders must be sorted by their steps: a folder's closest
// rival is then next to it among an object's definers, so only neighbours need comparing.
func findVariants(folders []*Folder) *variant {
	variants := map[string]*variant{}
	mark := func(root []string, object *manifest.Object, rival *Folder) *variant {
		name := strings.Join(root, "/")
		if variants[name] == nil {
			variants[name] = &variant{name: name, repeated: object, rival: rival.Name}
		}
		return variants[name]
	}
	type definition struct {
		folder *Folder
		object *manifest.Object
	}
	count := 0
	for _, folder := range folders {
		count += len(folder.Objects)
	}
	latest := make(map[manifest.Identity]definition, count)
	for _, folder := range folders {
		compared := map[*Folder]bool{nil: true, folder: true}
		for _, object := range folder.Objects {
			if object.Name == "" || isCommonGround(object) {
				continue
			}
			id := identity(object)
			earlier := latest[id]
			latest[id] = definition{folder, object}
			if !compared[earlier.folder] && earlier.object != object {
				compared[earlier.folder] = true
				theirs, ours := variantRoots(steps(earlier.folder), steps(folder))
				mark(theirs, earlier.object, folder).joinFamily(mark(ours, object, earlier.folder))
			}
		}
	}
	return nest(variants, folders)
}

// variantRoots returns the folders that make two colliding folders alternatives: dev and prod, for dev/app and prod/app.
func variantRoots(a, b []string) (rootA, rootB []string) {
	fork := 0
	for a[fork] == b[fork] {
		fork++
	}
	for len(a) > fork+1 && len(b) > fork+1 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if environmentName.MatchString(a[fork]) && environmentName.MatchString(b[fork]) {
		return a[:fork+1], b[:fork+1]
	}
	withSubfolders := func(root []string) []string {
		if len(root) > fork+1 && root[len(root)-1] == ownFiles {
			return root[:len(root)-1]
		}
		return root
	}
	return withSubfolders(a), withSubfolders(b)
}

// nest puts each variant and folder into the nearest variant above it.
func nest(variants map[string]*variant, folders []*Folder) *variant {
	whole := &variant{}
	above := func(name string) *variant {
		for end := strings.LastIndexByte(name, '/'); end >= 0; end = strings.LastIndexByte(name[:end], '/') {
			if found := variants[name[:end]]; found != nil {
				return found
			}
		}
		return whole
	}
	for _, name := range slices.Sorted(maps.Keys(variants)) {
		child := variants[name]
		child.parent = above(name)
		child.parent.children = append(child.parent.children, child)
	}
	for _, folder := range folders {
		owner := above(strings.Join(steps(folder), "/") + "/")
		owner.folders = append(owner.folders, folder)
	}
	return whole
}

func (v *variant) family() *variant {
	for v.kin != nil {
		v = v.kin
	}
	return v
}

func (v *variant) joinFamily(other *variant) {
	if ours, theirs := v.family(), other.family(); ours != theirs {
		theirs.kin = ours
	}
}

func (v *variant) isEnvironment() bool {
	return environmentName.MatchString(path.Base(path.Clean(v.name)))
}

// hasDistantRival is true unless the variant and the head of its family lie side by side, or are both named for environments.
func (v *variant) hasDistantRival() bool {
	head := v.family()
	return path.Dir(v.name) != path.Dir(head.name) && (!v.isEnvironment() || !head.isEnvironment())
}

// objects returns all that is defined in the variant, its children included.
func (v *variant) objects() []*manifest.Object {
	var objects []*manifest.Object
	for _, folder := range v.folders {
		objects = append(objects, folder.Objects...)
	}
	for _, child := range v.children {
		objects = append(objects, child.objects()...)
	}
	return objects
}
