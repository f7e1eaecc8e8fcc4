package kustomize

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// piece is what a shard holds or leaves out as one: a small kustomization, a small file, or a document of a large file.
type piece struct {
	objects int
	// needs holds what a shard must have to build it right.
	needs []*group
}

func (p *piece) need(others ...*piece) {
	p.needs = append(p.needs, &group{pieces: others})
}

// group is pieces that are needed together, such as those that define one name.
type group struct {
	pieces []*piece
}

// partition is a build cut into pieces.
type partition struct {
	*building
	shardSize int
	pieces    []*piece
	// sizes counts the objects of each layer, and entries holds what each large one lists.
	sizes   map[*Kustomization]int
	entries map[*Kustomization]map[string]entry

	// The piece of a large layer is all of it but the pieces that it lists, each of which needs it.
	ofLarge map[*Kustomization]*piece
	ofSmall map[*Kustomization]*piece
	ofFile  map[*resourceFile][]document
	ofMark  map[string]*piece
}

// entry is a file or a kustomization.
type entry struct {
	// spelt is the path by which the library asks for it.
	spelt string
	file  *resourceFile
	layer *Kustomization
}

type document struct {
	*piece
	text []byte
}

func (p *partition) size(k *Kustomization) int {
	if size, known := p.sizes[k]; known {
		return size
	}
	p.sizes[k] = mostObjects // For a cycle.
	size := len(k.spec.ConfigMapGenerator) + len(k.spec.SecretGenerator)
	for _, file := range slices.Concat(k.resources, p.given[k]) {
		size += len(file.parsed().Objects)
	}
	for _, included := range k.includes {
		size += p.size(included)
	}
	p.sizes[k] = min(size, mostObjects)
	return p.sizes[k]
}

// isEntangled reports whether k may carry values from one object to another, or change names in a way that is not foreseen.
//
//nolint:staticcheck // Users still write the deprecated fields.
func (k *Kustomization) isEntangled() bool {
	spec := k.spec
	return len(spec.Replacements)+len(spec.Vars)+len(spec.Generators)+len(spec.Transformers)+len(spec.Validators)+
		len(spec.Configurations)+len(spec.Crds)+len(spec.OpenAPI) > 0 || spec.SortOptions != nil || slices.ContainsFunc(k.patches, (*patch).mayRename)
}

var identityPointer = regexp.MustCompile(`^(/apiVersion|/kind|/metadata(/name|/namespace)?|/?)$`)

func (p *patch) mayRename() bool {
	return p.options != nil && (p.options.AllowNameChange || p.options.AllowKindChange) || slices.ContainsFunc(manifest.List(p.value), func(operation any) bool {
		return identityPointer.MatchString(manifest.Text(operation, "path")) || manifest.Text(operation, "op") == "move" && identityPointer.MatchString(manifest.Text(operation, "from"))
	})
}

// cut makes pieces of what a large layer lists. It fails when a Component, which works on its parent's objects, is large itself.
func (p *partition) cut(k *Kustomization) bool {
	if p.entries[k] != nil {
		return true
	}
	p.entries[k] = map[string]entry{}
	p.ofLarge[k] = p.newPiece()
	byPath := map[string]entry{}
	for _, file := range slices.Concat(k.resources, p.given[k]) {
		byPath[file.path] = entry{file: file}
		p.cutFile(file)
		for _, each := range p.ofFile[file] {
			each.need(p.ofLarge[k])
		}
	}
	for _, included := range k.includes {
		switch isLarge := p.sizes[included] > p.shardSize; {
		case included.IsComponent() && isLarge:
			return false
		case included.IsComponent():
		case isLarge || included == k.amends:
			if !p.cut(included) {
				return false
			}
		case p.ofSmall[included] == nil:
			p.ofSmall[included] = p.newPiece()
		}
		if child := p.ofLayer(included); child != nil {
			child.need(p.ofLarge[k])
		}
		if included == k.amends {
			p.ofLarge[k].need(p.ofLarge[included])
		} else {
			byPath[included.Folder] = entry{layer: included}
		}
	}
	for _, reference := range slices.Concat(k.spec.Resources, k.spec.Bases) { //nolint:staticcheck // Users still write the deprecated fields.
		spelt := source.Join(k.Folder, reference)
		listed := byPath[k.references[spelt]]
		listed.spelt = spelt
		p.entries[k][reference] = listed
	}
	return true
}

func (p *partition) ofLayer(k *Kustomization) *piece {
	return cmp.Or(p.ofLarge[k], p.ofSmall[k])
}

func (p *partition) newPiece() *piece {
	p.pieces = append(p.pieces, &piece{})
	return p.pieces[len(p.pieces)-1]
}

// cutFile makes a piece of a small file. In a large one, a piece ends with each document that has an object's mark.
func (p *partition) cutFile(file *resourceFile) {
	count := len(file.parsed().Objects)
	if p.ofFile[file] != nil || count == 0 {
		return
	}
	if count <= p.shardSize {
		p.ofFile[file] = []document{{piece: p.newPiece()}}
		for index := range count {
			p.ofMark[file.mark(index)] = p.ofFile[file][0].piece
		}
		return
	}
	var documents []document
	rest := file.marked()
	for index := 0; index < count; {
		end := len(rest)
		if at := bytes.Index(rest, []byte(file.mark(index)+`"`)); at >= 0 {
			if length := bytes.Index(rest[at:], []byte("\n---\n")); length >= 0 {
				end = at + length + len("\n")
			}
		}
		next := document{p.newPiece(), rest[:end]}
		for unread := next.text; index < count; index++ {
			at := bytes.Index(unread, []byte(file.mark(index)+`"`))
			if at < 0 && end < len(rest) {
				break
			}
			p.ofMark[file.mark(index)], unread = next.piece, unread[max(at, 0):]
		}
		rest = rest[end:]
		if index == count {
			next.text = slices.Concat(next.text, rest)
		}
		documents = append(documents, next)
	}
	p.ofFile[file] = documents
}
