package layout

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Folder holds the objects of the loose files directly in one folder.
type Folder struct {
	// Name is the folder's clean path, with forward slashes.
	Name    string
	Objects []*manifest.Object
}

// Cut is folders that are deployed together.
type Cut struct {
	// Variant tells it from the other cuts of its tree. It is empty when there are none.
	Variant      string
	Name, Reason string
	Folders      []*Folder
	// Context holds the objects of other cuts that may be deployed along with it.
	Context []*manifest.Object
	// Collection is the folder above all cuts, if they look like unrelated examples and not like the variants of one deployment.
	Collection string
}

// Loose makes one cut of the folders, unless some define the same objects.
// Those are split, and each keeps the folders that collide with none.
func Loose(folders []*Folder) []Cut {
	if len(folders) == 0 {
		return nil
	}
	ways := make(map[*Folder][]string, len(folders))
	for _, folder := range folders {
		ways[folder] = steps(folder)
	}
	folders = slices.SortedFunc(slices.Values(folders), func(a, b *Folder) int { return slices.Compare(ways[a], ways[b]) })
	whole := findVariants(folders)
	if len(whole.children) == 0 {
		return []Cut{{Name: commonFolder(folders), Reason: "loose files, which form one set", Folders: folders}}
	}
	cuts := split(whole, whole.folders, nil)
	if slices.ContainsFunc(whole.children, (*variant).hasDistantRival) {
		for i := range cuts {
			cuts[i].Collection = commonFolder(folders)
		}
	}
	return cuts
}

// split makes the cuts of a variant's children. They inherit folders to judge and objects to look up.
func split(parent *variant, inherited []*Folder, visible []*manifest.Object) []Cut {
	var all []Cut
	families := familiesOf(parent.children)
	for _, group := range groupByName(parent.children) {
		folders := slices.Clone(inherited)
		for _, member := range group {
			folders = append(folders, member.folders...)
		}
		first, context := group[0], slices.Concat(visible, backdrop(group, families))
		if len(first.children) > 0 {
			all = append(all, split(first, folders, context)...)
			continue
		}
		name := path.Clean(first.name)
		if len(group) > 1 {
			name = path.Join(commonFolder(folders[len(inherited):]), "**", path.Base(name))
		}
		reason := fmt.Sprintf("loose files, kept apart from %s, which also defines %s", first.rival, first.repeated.Ref)
		all = append(all, Cut{Variant: name, Name: name, Reason: reason, Folders: folders, Context: context})
	}
	return all
}

// groupByName joins the variants that have one name and nothing in common, such as cart/dev and shop/dev.
func groupByName(variants []*variant) [][]*variant {
	var groups [][]*variant
	index := map[string]int{}
	defined := map[string]map[manifest.Identity]bool{}
	for _, v := range variants {
		name, objects := path.Base(v.name), v.objects()
		if name == ownFiles || len(v.children) > 0 ||
			slices.ContainsFunc(objects, func(object *manifest.Object) bool { return defined[name][identity(object)] }) {
			groups = append(groups, []*variant{v})
			continue
		}
		if defined[name] == nil {
			defined[name], index[name] = map[manifest.Identity]bool{}, len(groups)
			groups = append(groups, nil)
		}
		groups[index[name]] = append(groups[index[name]], v)
		for _, object := range objects {
			if object.Name != "" && !isCommonGround(object) {
				defined[name][identity(object)] = true
			}
		}
	}
	return groups
}

// family sums up variants that are each other's rivals.
type family struct {
	head         *variant
	all, largest []*manifest.Object
}

func familiesOf(variants []*variant) []*family {
	var families []*family
	byHead := map[*variant]*family{}
	for _, v := range variants {
		head, objects := v.family(), v.objects()
		if byHead[head] == nil {
			byHead[head] = &family{head: head}
			families = append(families, byHead[head])
		}
		byHead[head].all = append(byHead[head].all, objects...)
		if len(objects) > len(byHead[head].largest) {
			byHead[head].largest = objects
		}
	}
	return families
}

// exampleRatio is how many times smaller than its rival a variant must be to count as an addition to it.
const exampleRatio = 4

// backdrop returns what may be deployed along with a group: any variant of a family that the group has no part in,
// and the rival of a variant that is too small to replace it.
func backdrop(group []*variant, families []*family) []*manifest.Object {
	members := map[*variant]*variant{}
	for _, member := range group {
		members[member.family()] = member
	}
	var objects []*manifest.Object
	for _, family := range families {
		switch member := members[family.head]; {
		case member == nil:
			objects = append(objects, family.all...)
		case !member.isEnvironment() && len(member.objects())*exampleRatio < len(family.largest):
			objects = append(objects, family.largest...)
		}
	}
	return objects
}

func commonFolder(folders []*Folder) string {
	common := strings.Split(folders[0].Name, "/")
	for _, folder := range folders[1:] {
		other, shared := strings.Split(folder.Name, "/"), 0
		for shared < min(len(common), len(other)) && common[shared] == other[shared] {
			shared++
		}
		common = common[:shared]
	}
	return cmp.Or(strings.Join(common, "/"), ".")
}
