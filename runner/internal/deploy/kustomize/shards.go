package kustomize

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// The library compares each object of a build with every other, several times over. So a large build is done as many
// small ones, the shards, each of which holds some pieces of the input and every piece that those may refer to.

const (
	// usualShardSize is the number of objects that fill a shard. Up to twice as many are built whole.
	usualShardSize = 128
	// mostObjects is far more than the library can build. Bases that include each other twice over can go far past it.
	mostObjects = 1_000_000
)

// shard is a set of pieces.
type shard map[*piece]bool

// slowSize is the number of objects from which a whole build takes seconds.
const slowSize = 1000

// askInShards returns the same objects as ask, in another order. It falls back on ask if the build cannot be cut up.
func (b *building) askInShards(ctx context.Context, attempt attempt) ([]map[string]any, error) {
	shards := b.shards()
	results, failures := make([][]map[string]any, len(shards)), make([]error, len(shards))
	parallel.Times(len(shards), func(i int) { results[i], failures[i] = shards[i].ask(ctx, attempt) })
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	if values, agree := union(slices.Concat(results...)); agree && shards != nil {
		return values, nil
	}
	if b.size >= slowSize {
		defer b.reader.Progress.Aside(fmt.Sprintf("Waiting for kustomize to build %d objects at once", b.size))()
	}
	return b.ask(ctx, attempt)
}

// union keeps one of the objects that several shards hold. Two that differ under one name are for the library to judge.
func union(all []map[string]any) (values []map[string]any, agree bool) {
	seen := map[manifest.Ref]map[string]any{}
	for _, value := range all {
		ref := manifest.NewObject(value, nil).Ref
		if ref.Namespace == resid.DefaultNamespace {
			ref.Namespace = ""
		}
		if earlier := seen[ref]; earlier == nil {
			seen[ref], values = value, append(values, value)
		} else if !reflect.DeepEqual(earlier, value) {
			return nil, false
		}
	}
	return values, true
}

// shards returns the small builds that together give the objects of b, or nil if it is to be built whole.
func (b *building) shards() []*building {
	p := &partition{
		building: b, shardSize: b.reader.shardSize, sizes: map[*Kustomization]int{}, entries: map[*Kustomization]map[string]entry{},
		ofLarge: map[*Kustomization]*piece{}, ofSmall: map[*Kustomization]*piece{}, ofFile: map[*resourceFile][]document{}, ofMark: map[string]*piece{},
	}
	total := p.size(b.Kustomization)
	if b.size = total; total <= 2*p.shardSize || total >= mostObjects || slices.ContainsFunc(b.layers, (*Kustomization).isEntangled) ||
		!p.cut(b.Kustomization) || !p.link() {
		return nil
	}
	var shards []*building
	for _, each := range p.pack(p.work(total)) {
		given := maps.Clone(b.given)
		pruned := p.prune(b.Kustomization, each, given, map[*Kustomization]*Kustomization{})
		shards = append(shards, &building{Kustomization: pruned, layers: pruned.closure(), given: given})
	}
	return shards
}

// work estimates the cost of building some objects: the comparisons between them, and a cost for each that equals those in a full shard.
func (p *partition) work(objects int) int {
	return objects * (objects + p.shardSize)
}

// pack fills one shard after another. It returns none if they would take more work than the budget.
func (p *partition) pack(budget int) (shards []shard) {
	var objects, common int
	var current shard
	var followed map[*group]bool
	packed := shard{}
	var add func(*piece)
	add = func(next *piece) {
		if current[next] {
			return
		}
		current[next], packed[next], objects = true, true, objects+next.objects
		for _, needed := range next.needs {
			if !followed[needed] {
				followed[needed] = true
				for _, other := range needed.pieces {
					add(other)
				}
			}
		}
	}
	for _, next := range p.pieces {
		if packed[next] {
			continue
		}
		if current == nil || objects-common >= max(p.shardSize, common) {
			budget -= p.work(objects)
			current, followed, objects = shard{}, map[*group]bool{}, 0
			add(p.ofLarge[p.Kustomization])
			shards, common = append(shards, current), objects
		}
		add(next)
		if p.work(objects) >= budget {
			return nil
		}
	}
	return shards
}

// prune copies a large layer with only a shard's pieces. It adds to given what the copy takes in from no file.
func (p *partition) prune(k *Kustomization, kept shard, given map[*Kustomization][]*resourceFile, copies map[*Kustomization]*Kustomization) *Kustomization {
	if p.entries[k] == nil || copies[k] != nil {
		return cmp.Or(copies[k], k)
	}
	pruned := new(*k)
	copies[k], pruned.resources, pruned.includes, pruned.references = pruned, nil, nil, maps.Clone(k.references)
	leavesOut := func(listed entry) bool {
		if documents := p.ofFile[listed.file]; documents != nil {
			return !slices.ContainsFunc(documents, func(each document) bool { return kept[each.piece] })
		}
		return p.ofLayer(listed.layer) != nil && !kept[p.ofLayer(listed.layer)]
	}
	pruneList := func(references []string) []string {
		return keep(references, func(_ int, reference string) bool {
			listed := p.entries[k][reference]
			if !leavesOut(listed) {
				return true
			}
			if !slices.Contains(k.inputs, k.references[listed.spelt]) {
				delete(pruned.references, listed.spelt)
			}
			return false
		})
	}
	pruneFiles := func(files []*resourceFile) (left []*resourceFile) {
		for _, file := range files {
			if !leavesOut(entry{file: file}) {
				left = append(left, p.pruneFile(file, kept))
			}
		}
		return left
	}
	pruned.spec.Resources, pruned.spec.Bases = pruneList(k.spec.Resources), pruneList(k.spec.Bases) //nolint:staticcheck // Users still write the deprecated fields.
	pruned.resources, given[pruned] = pruneFiles(k.resources), pruneFiles(p.given[k])
	for _, included := range k.includes {
		if !leavesOut(entry{layer: included}) {
			pruned.includes = append(pruned.includes, p.prune(included, kept, given, copies))
		}
	}
	pruned.amends = copies[k.amends]
	return pruned
}

func (p *partition) pruneFile(file *resourceFile, kept shard) *resourceFile {
	if len(p.ofFile[file]) < 2 {
		return file
	}
	pruned := new(*file)
	pruned.marked = func() (text []byte) {
		for _, each := range p.ofFile[file] {
			if kept[each.piece] {
				text = append(text, each.text...)
			}
		}
		return text
	}
	return pruned
}
