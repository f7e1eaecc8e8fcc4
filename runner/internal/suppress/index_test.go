package suppress

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheIndexMissesNoEntry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(parts ...string) (text string) {
		for range 1 + random.IntN(4) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	globs := func() (list []string) {
		for range max(0, random.IntN(5)-2) {
			list = append(list, join("a", "b", "/", "*", "**/", "/**", "?", "[ab]", "{a,b/a}", `\a`, "/repo/", "./", "../"))
		}
		return list
	}
	var entries Ignores
	for range 1500 {
		entries = append(entries, &Ignore{Kinds: globs(), Names: globs(), Paths: globs(), Working: "/repo", Folder: "/repo/" + join("", "", "a")})
	}
	all, matches := newIndex(entries), 0
	for range 100 {
		names, file := subject{kindList: {join("a", "b"), "a/" + join("a", "b")}, nameList: {join("", "a", "b")}}, join("a", "b", "a/", "b/")
		candidates := all.candidates(names, file)
		for _, entry := range entries {
			if !entry.allows(names) || !entry.coversFile(file) {
				continue
			}
			if matches += len(entry.clues()); !slices.Contains(candidates, entry) {
				t.Fatalf("%q in %s matches %+v, which is no candidate", names, file, entry)
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d lists matched", matches)
	}
}

func TestTheIndexSparesUnlikelyEntries(t *testing.T) {
	for _, spell := range []func(int) *Ignore{
		func(n int) *Ignore { return &Ignore{Names: []string{fmt.Sprint("web-", n)}} },
		func(n int) *Ignore {
			return &Ignore{Names: []string{"web-*"}, Namespaces: []string{fmt.Sprint("*-", n)}}
		},
		func(n int) *Ignore { return &Ignore{Paths: []string{fmt.Sprint("**/app-", n, "/**")}} },
		func(n int) *Ignore { return &Ignore{Paths: []string{fmt.Sprint("k8s/app-", n, "/*.yaml")}} },
	} {
		var entries Ignores
		for n := range 100 {
			entry := spell(n)
			entry.Rules, entry.Working, entry.Folder, entries = []string{"latest-tag"}, "/repo", "/repo", append(entries, entry)
		}
		got := newIndex(entries).candidates(subject{ruleList: {"latest-tag"}, namespaceList: {"team-42"}, nameList: {"web-42"}}, "k8s/app-42/web.yaml")
		if !slices.Contains(got, entries[42]) || len(got) > 3 {
			t.Errorf("%d candidates among entries such as %+v", len(got), entries[42])
		}
	}
}
