// Package infer gives each file a role, finds the roots that deployers start from, and makes sets of what they leave.
package infer

import (
	"context"
	"io"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helmfile"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Tools read and render for a whole run.
type Tools struct {
	*deploy.Workspace
	Files          *directory.Reader
	Charts         *helm.Loader
	Kustomizations *kustomize.Reader
	Helmfiles      *helmfile.Reader
	Deployers      []deploy.Deployer

	// Releases holds the config's value sets, by the real path of their chart.
	Releases map[string][]Release
}

// Release is a chart with values that the config gives.
type Release struct {
	helm.Release
	// Set is the name that the config gives the set, if any.
	Set string
}

// Request says what to survey.
type Request struct {
	// Paths are files and folders, and "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// Namespace is for objects that name none.
	Namespace string

	// Set, if not empty, is the name of the one set that the config makes of all that is found.
	// Judged then picks the real paths that the user asked about.
	Set    string
	Judged func(path string) bool
	// Taken, if set, picks the real paths that are in such a set, and are left to it.
	Taken func(path string) bool
}

// Result is all that a survey found.
type Result struct {
	Sets []*manifest.Set
	// Findings tells of the input that could not be loaded, or that its deployer would refuse.
	Findings []manifest.Finding
	Gaps     []manifest.Gap
	Files    []File
}

// survey is the work on one request.
type survey struct {
	*Tools
	Request
	worklist *deploy.Worklist

	// files is in the order of the walk, and byPath also holds those outside it that units use.
	files  []*file
	byPath map[string]*file
	// charts and kustomizations are keyed by the real path of their folder.
	charts         map[string]*chart
	kustomizations map[string]*kustomize.Kustomization
	// definers holds the plain files that define each kind and name.
	definers func() map[[2]string][]definition

	// mayBeUsed holds the real folders that something unseen may apply, and mayGetValues those that it has Helm values for.
	mayBeUsed, mayGetValues map[string]bool

	groups   []*group
	findings []manifest.Finding
}

// Survey loads the paths. Bad input is a finding; an error means that it cannot be done.
func Survey(ctx context.Context, tools *Tools, request Request) (*Result, error) {
	s := &survey{
		Tools: tools, Request: request, worklist: &deploy.Worklist{Deployers: tools.Deployers, Tree: tools.Tree, Cache: tools.Cache, Namespace: request.Namespace},
		byPath: map[string]*file{}, charts: map[string]*chart{}, kustomizations: map[string]*kustomize.Kustomization{},
		mayBeUsed: map[string]bool{}, mayGetValues: map[string]bool{},
	}
	if err := s.walk(ctx); err != nil {
		return nil, err
	}
	roots := s.readKustomizations(ctx)
	s.readFiles(ctx)

	// Deployers go first, and layout decides only about what they leave.
	s.followHelmfiles(ctx)
	s.followRoots(ctx, roots)
	s.groupKustomizations(ctx, roots)
	s.groupFiles(ctx)
	s.groupCharts(ctx)

	s.settleRoles()
	return s.result(), ctx.Err()
}
