package crdstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Read returns the CRDs of one source: a URL, or whatever load takes as a path, under options.
// It fails unless it can read the whole source, finds a CRD in it, and can use every one.
func Read(ctx context.Context, source string, options load.Options) ([]*manifest.Object, error) {
	var objects []*manifest.Object
	var err error
	if strings.Contains(source, "://") {
		objects, err = download(ctx, source, options)
	} else {
		objects, err = readPath(ctx, source, options)
	}
	if err != nil {
		return nil, err
	}
	crds := slices.DeleteFunc(objects, isNotCRD)
	if len(crds) == 0 {
		return nil, fmt.Errorf("%s holds no CustomResourceDefinition", displayName(source))
	}
	return crds, errors.Join(parallel.Map(crds, checkUsable)...)
}

func readPath(ctx context.Context, path string, options load.Options) ([]*manifest.Object, error) {
	options.Paths = []string{path}
	loaded, err := load.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	for _, gap := range loaded.Gaps {
		if gap.Rule != manifest.RuleNotSeen {
			loaded.Findings = append(loaded.Findings, gap.Finding)
		}
	}
	return manifest.ObjectsOf(loaded.Sets), firstError(loaded.Findings)
}

func checkUsable(crd *manifest.Object) error {
	refuse := func(reason error) error {
		return fmt.Errorf("%s: the CRD %s cannot be used: %w", place(crd.Origin.Locate(nil)), hint.Literal(crd.Name), reason)
	}
	definition := custom.NewDefinition(crd)
	switch {
	// The name becomes that of a file.
	case len(validation.IsDNS1123Subdomain(crd.Name)) > 0 || !strings.HasSuffix(crd.Name, "."+definition.Kind.Group):
		return refuse(errors.New("its name is not its plural, a dot and its group"))
	case definition.Kind.Kind == "":
		return refuse(errors.New("it has no spec.names.kind"))
	}
	if err := definition.CheckSchemas(); err != nil {
		return refuse(err)
	}
	return nil
}

func firstError(findings []manifest.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	rules, err := catalog.BuiltIn()
	if err != nil {
		return err
	}
	for _, finding := range findings {
		if cmp.Or(finding.Severity, rules.Rule(finding.Rule).Severity) == manifest.Warning || len(finding.Doubts) > 0 {
			continue
		}
		if finding.Object != nil {
			finding.Location = finding.Object.Origin.Locate(finding.Path)
		}
		return fmt.Errorf("%s: %s", place(finding.Location), finding.Message)
	}
	return nil
}

// place gives a file and a line, without the column.
func place(location manifest.Location) string {
	location.Column = 0
	return location.String()
}
