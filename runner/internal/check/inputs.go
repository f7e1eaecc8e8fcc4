package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/crdstore"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/schema"
)

// Inputs are the objects of a run, decoded and ready for rules, with what was wrong in getting them.
type Inputs struct {
	Sets []*manifest.Set

	// Objects lists each judged object once, however many sets share it.
	Objects []*manifest.Object

	Findings       []manifest.Finding
	Files, Skipped int
	SkippedNames   []string

	// Unvalidated counts the objects of each kind that has no schema.
	Unvalidated map[string]int
}

// Load runs the stages up to and including the schema.
func Load(ctx context.Context, options Options) (*Inputs, error) {
	options.Progress.Stage("Reading files", 0)
	options.Load.Ignored = options.Ignores.Exclude
	loaded, err := load.Run(ctx, options.Load)
	if err != nil {
		return nil, err
	}
	inputs := &Inputs{Sets: loaded.Sets, Objects: objectsOf(loaded.Sets), Findings: loaded.Findings, Files: loaded.Files, Skipped: loaded.Skipped}
	inputs.SkippedNames = loaded.SkippedNames

	known, err := inputs.loadAside(ctx, options.Known, options.Load)
	if err != nil {
		return nil, fmt.Errorf("--known: %w", err)
	}
	for _, set := range inputs.Sets {
		set.Context = slices.Concat(known, set.Context)
		set.Complete = set.Complete && len(inputs.Findings) == len(loaded.Findings)
	}
	named, err := inputs.loadCRDs(ctx, options)
	if err != nil {
		return nil, err
	}
	stored, err := crdstore.LoadFor(options.CRDStore, inputs.Sets)
	if err != nil {
		return nil, err
	}

	options.Progress.Stage("Validating schemas", 0)
	validated, err := schema.Run(ctx, inputs.Sets, schema.Options{
		KubernetesMinor: options.Settings.KubernetesMinor,
		CRDs:            slices.Concat(named, stored, known),
		PodTemplates:    options.Settings.Workloads,
	})
	inputs.Findings, inputs.Unvalidated = slices.Concat(inputs.Findings, validated.Findings), validated.Unvalidated
	return inputs, err
}

// CRDs returns the definitions named by the options, and then those of the store.
func CRDs(ctx context.Context, options Options) ([]*manifest.Object, error) {
	named, err := new(Inputs).loadCRDs(ctx, options)
	if err != nil {
		return nil, err
	}
	stored, err := crdstore.Load(options.CRDStore)
	return slices.Concat(named, stored), err
}

func (in *Inputs) loadCRDs(ctx context.Context, options Options) ([]*manifest.Object, error) {
	named, err := in.loadAside(ctx, options.CRDs, options.Load)
	if err != nil {
		return nil, fmt.Errorf("--crds: %w", err)
	}
	return named, nil
}

// loadAside loads objects that are not judged. What cannot be read among them is reported all the same.
func (in *Inputs) loadAside(ctx context.Context, paths []string, like load.Options) ([]*manifest.Object, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	loaded, err := load.Run(ctx, load.Options{Paths: paths, Stdin: like.Stdin, Namespace: like.Namespace, KubernetesMinor: like.KubernetesMinor})
	if err != nil {
		return nil, err
	}
	objects := objectsOf(loaded.Sets)
	if len(objects) == 0 && len(loaded.Findings) == 0 && loaded.Skipped > 0 {
		return nil, fmt.Errorf("no Kubernetes manifest found in %s", strings.Join(paths, ", "))
	}
	in.Findings = slices.Concat(in.Findings, loaded.Findings)
	return objects, nil
}

func objectsOf(sets []*manifest.Set) []*manifest.Object {
	var objects []*manifest.Object
	seen := map[*manifest.Object]bool{}
	for _, set := range sets {
		for _, object := range set.Objects {
			if !seen[object] {
				seen[object] = true
				objects = append(objects, object)
			}
		}
	}
	return objects
}
