package parse

import (
	"fmt"
	"slices"
	"strings"
)

// The YAML library takes some hundred bytes for each item, however short, and so these limits keep a file within 2 GiB.
const (
	maxItemsInDocument = 1_500_000
	maxItemsInFile     = 5_000_000
	maxDocuments       = 200_000

	// glanceSize is the length past which a file is parsed only if its outermost keys are those of a manifest.
	glanceSize = 8 << 20
)

var (
	errHugeDocument = fmt.Errorf("the document has more than the limit of %d lines, commas and brackets", maxItemsInDocument)
	errHugeFile     = fmt.Errorf("the file has more than the limit of %d lines, commas and brackets, or %d documents", maxItemsInFile, maxDocuments)
)

// CheckSize fails for a document that is too large to be parsed.
func CheckSize(text string) error {
	if hasMoreItems(text, maxItemsInDocument) {
		return errHugeDocument
	}
	return nil
}

// hasMoreItems goes by what can start an item, since knowing for certain would take parsing.
func hasMoreItems(text string, limit int) bool {
	if len(text) <= limit {
		return false
	}
	items := 0
	for _, start := range []string{"\n", ",", "[", "{", "- -"} {
		items += strings.Count(text, start)
	}
	return items > limit
}

// pieces cuts the file into documents without parsing them. A file that is too large becomes one document with an error.
func (s *source) pieces() []*Document {
	if hasMoreItems(s.text, maxItemsInFile) || strings.Count(s.text, "\n---")+strings.Count(s.text, "\n...") > maxDocuments {
		return []*Document{{file: s, line: 1, text: s.text, err: errHugeFile}}
	}
	return s.split()
}

// mayHoldManifest spares parsing most files that are not Kubernetes.
func (s *source) mayHoldManifest() bool {
	if len(s.text) <= glanceSize {
		return mentionsManifest(s.text)
	}
	return slices.ContainsFunc(s.pieces(), func(piece *Document) bool { return resemblesObject(piece.guessTopLevel()) })
}
