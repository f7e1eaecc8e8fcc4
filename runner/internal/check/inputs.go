package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/crdstore"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// inputs are the objects of a run, with what was wrong in getting them.
type inputs struct {
	infer.Result
	// known exist but are not judged, and named are the CRDs that the user pointed to.
	known, named []*manifest.Object
}

func loadInputs(ctx context.Context, options Options) (*inputs, error) {
	options.Progress.Stage("Reading files", 0)
	options.Load.Ignored, options.Load.Progress = options.Ignores.Excluder(), options.Progress
	loaded, err := load.Run(ctx, options.Load)
	if err != nil {
		return nil, err
	}
	in := &inputs{Result: *loaded}
	if in.known, err = in.loadAside(ctx, "--known", options.Load.Aside(options.Known)); err != nil {
		return nil, err
	}
	for _, set := range in.Sets {
		set.Context = slices.Concat(in.known, slices.DeleteFunc(slices.Clone(set.Context), in.knowsBetter))
		if len(in.Findings)+len(in.Gaps) > len(loaded.Findings)+len(loaded.Gaps) {
			set.Unseen = []string{manifest.AnyNamespace}
			set.Suppliers = append(slices.Clip(set.Suppliers), manifest.Supplier{Namespace: manifest.AnyNamespace})
		}
	}
	in.named, err = in.loadAside(ctx, "--crds", options.Load.Aside(options.CRDPaths))
	return in, err
}

// knowsBetter is true for a stand-in of which --known has the real object.
func (in *inputs) knowsBetter(object *manifest.Object) bool {
	return object.StandIn && slices.ContainsFunc(in.known, func(known *manifest.Object) bool {
		return known.Name == object.Name && known.GroupKind() == object.GroupKind() && known.Text("metadata", "namespace") == object.Text("metadata", "namespace")
	})
}

func (in *inputs) crdsFor(sets []*manifest.Set, options Options) ([]*manifest.Object, error) {
	stored, err := crdstore.LoadFor(options.Tree, options.CRDStore, sets)
	return slices.Concat(in.named, stored, in.known), err
}

// CRDs returns the definitions named by the options, and then those of the store.
func CRDs(ctx context.Context, options Options) ([]*manifest.Object, error) {
	named, err := new(inputs).loadAside(ctx, "--crds", options.Load.Aside(options.CRDPaths))
	if err != nil {
		return nil, err
	}
	stored, err := crdstore.Load(options.Tree, options.CRDStore)
	return slices.Concat(named, stored), err
}

// loadAside loads objects that are not judged. What cannot be read or seen among them is reported all the same.
func (in *inputs) loadAside(ctx context.Context, flag string, options load.Options) ([]*manifest.Object, error) {
	if len(options.Paths) == 0 {
		return nil, nil
	}
	loaded, err := load.Run(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	objects := manifest.ObjectsOf(loaded.Sets)
	if len(objects)+len(loaded.Findings)+len(loaded.Gaps) == 0 && slices.ContainsFunc(loaded.Files, func(file infer.File) bool { return file.Skipped }) {
		return nil, fmt.Errorf("%s: no Kubernetes manifest found in %s", flag, strings.Join(options.Paths, ", "))
	}
	for _, finding := range loaded.Findings {
		if finding.Sets = nil; finding.Object == nil && finding.Rule != infer.RuleNeverApplied {
			in.Findings = append(slices.Clip(in.Findings), finding)
		}
	}
	for _, gap := range loaded.Gaps {
		if gap.Sets = nil; gap.Rule != manifest.RuleNotSeen {
			in.Gaps = append(slices.Clip(in.Gaps), gap)
		}
	}
	return objects, nil
}
