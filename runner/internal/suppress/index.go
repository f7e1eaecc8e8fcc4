package suppress

import (
	"path"
	"slices"
	"strings"
)

// The lists of an entry.
const (
	ruleList = iota
	kindList
	namespaceList
	nameList
	pathList
)

// subject holds, for each list, the names that its globs are tried on.
type subject [pathList + 1][]string

// clue is the text that a name must start and end with to match a glob of a list.
type clue struct {
	list       int
	start, end string
}

type clueSize struct{ list, start, end int }

// index finds the few entries that may match, so that thousands of them are not each tried on thousands of findings.
type index struct {
	// filed holds each entry under the clues of one of its lists: the list whose clues the fewest other entries share.
	filed map[clue][]*Ignore
	// sizes has the lengths of the filed clues, which tell how to cut a name for a look-up.
	sizes map[clueSize]bool
	// unfiled are the entries without any list.
	unfiled []*Ignore
	// spellers has one entry for each pair of Working and Folder, since all such entries spell a file's path alike.
	spellers map[[2]string]*Ignore
}

func newIndex(entries Ignores) *index {
	x := &index{filed: map[clue][]*Ignore{}, sizes: map[clueSize]bool{}, spellers: map[[2]string]*Ignore{}}
	counts := map[clue]int{}
	for _, ignore := range entries {
		for _, each := range slices.Concat(ignore.clues()...) {
			counts[each]++
		}
	}
	crowd := func(clues []clue) (size int) {
		for _, each := range clues {
			size += counts[each]
		}
		return size
	}
	for _, ignore := range entries {
		lists := ignore.clues()
		if len(lists) == 0 {
			x.unfiled = append(x.unfiled, ignore)
			continue
		}
		for _, each := range slices.MinFunc(lists, func(a, b []clue) int { return crowd(a) - crowd(b) }) {
			x.filed[each], x.sizes[clueSize{each.list, len(each.start), len(each.end)}] = append(x.filed[each], ignore), true
			if each.list == pathList {
				x.spellers[[2]string{ignore.Working, ignore.Folder}] = ignore
			}
		}
	}
	return x
}

// clues returns the clues of each of the entry's lists that is not empty.
func (i *Ignore) clues() (lists [][]clue) {
	const special = `*?[]{}\`
	for list, globs := range (subject{i.Rules, i.Kinds, i.Namespaces, i.Names, i.Paths}) {
		var clues []clue
		for _, glob := range globs {
			if list == pathList {
				glob = strings.TrimSuffix(path.Clean(glob), "/**")
			}
			found := clue{list, glob, glob}
			if first := strings.IndexAny(glob, special); first >= 0 {
				// a/**/b also matches a/b, so the slashes next to a wildcard are no part of the clue.
				found = clue{list, strings.TrimRight(glob[:first], "/"), strings.TrimLeft(glob[strings.LastIndexAny(glob, special)+1:], "/")}
			}
			clues = append(clues, found)
		}
		if clues != nil {
			lists = append(lists, clues)
		}
	}
	return lists
}

// candidates lists at least the entries that match, some more than once.
func (x *index) candidates(names subject, file string) []*Ignore {
	for _, speller := range x.spellers {
		for _, spelling := range speller.spellings(file) {
			for end := len(spelling); end >= 0; end = strings.LastIndexByte(spelling[:end], '/') {
				names[pathList] = append(names[pathList], spelling[:end])
			}
		}
	}
	found := slices.Clone(x.unfiled)
	for size := range x.sizes {
		for _, name := range names[size.list] {
			if len(name) >= max(size.start, size.end) {
				found = append(found, x.filed[clue{size.list, name[:size.start], name[len(name)-size.end:]}]...)
			}
		}
	}
	return found
}
