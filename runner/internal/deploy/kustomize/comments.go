package kustomize

import (
	"path"
	"regexp"
	"strings"
)

var (
	topKey         = regexp.MustCompile(`^(?:#+ ?)?([a-z]\w+):(?:\s|$)`)
	wordInAComment = regexp.MustCompile(`[\w./@+-]+`)
)

// CommentsOut reports whether a comment names a file or folder, by a path that counts from k's folder,
// or something below that folder. asPatch says that the comment stands under one of the keys for patches.
func (k *Kustomization) CommentsOut(relative string) (found, asPatch bool) {
	underPatches := false
	for line := range strings.Lines(k.text) {
		if key := topKey.FindStringSubmatch(line); key != nil {
			underPatches = strings.HasPrefix(key[1], "patches")
		}
		_, comment, _ := strings.Cut(line, "#")
		for _, word := range wordInAComment.FindAllString(comment, -1) {
			if word = path.Clean(strings.TrimRight(word, ".")); word == relative || strings.HasPrefix(word, relative+"/") {
				return true, underPatches
			}
		}
	}
	return false, false
}
