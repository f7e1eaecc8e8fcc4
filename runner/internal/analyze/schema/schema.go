// Package schema is the analyzer that holds each object to the schema of its kind,
// and prepares the form of it that rules see.
package schema

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema/expressions"
	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/update"
	"github.com/crosscheck/crosscheck/runner/internal/kube/wellknown"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Analyzer holds objects to their schemas, and gives sets of the objects as the server would store them.
var Analyzer = &analyze.Analyzer{
	Rules: func(rule *catalog.Rule) bool { return rule.Category == "schema" },
	Prepare: func(setup analyze.Setup, _ []*catalog.Rule) (analyze.Run, error) {
		return func(ctx context.Context, sets []*manifest.Set) (analyze.Result, error) {
			setup.Progress.Stage("Validating schemas", 0)
			crds, err := setup.CRDs(sets)
			if err != nil {
				return analyze.Result{}, err
			}
			return Run(ctx, sets, Options{
				KubernetesMinor: setup.Settings.KubernetesMinor, CRDs: crds, PodTemplates: setup.Settings.Workloads,
				Past: setup.Past, Tree: setup.Tree, Cache: setup.Cache,
			})
		}, nil
	},
}

const (
	ruleMissingCRD      = "missing-crd"
	ruleEvaluationError = "evaluation-error"
)

// mostFindings bounds what one object can cost the later stages.
const mostFindings = 1000

// Options describe the cluster that the objects are meant for.
type Options struct {
	// KubernetesMinor is the latest when zero.
	KubernetesMinor int

	// CRDs are not judged. They apply to kinds that no set defines, and of two for one kind the first counts.
	CRDs []*manifest.Object

	// Cache, which may be nil, has the catalogue's schemas. They are read from Tree.
	Cache *cache.Cache
	Tree  *source.Tree

	// PodTemplates says where kinds that are not built in keep a pod template.
	PodTemplates map[k8sschema.GroupKind]manifest.Path

	// Past, if set, gives the copies their Past.
	Past func(*manifest.Object) *manifest.Past
}

// A task is one object to check, and the result.
type task struct {
	object *manifest.Object
	// judged is false for an object that is only in the Context of sets.
	judged bool

	// sets are those that hold the object, whose own CRDs come first.
	sets []*manifest.Set

	findings    []manifest.Finding
	unvalidated bool
}

type stage struct {
	Options
	crds        *custom.Catalog
	expressions *expressions.Checker
	wellKnown   wellknown.Kinds
	// catalogued holds a func() *custom.Schema for each remote.
	catalogued sync.Map
}

// Run checks the objects of sets. It returns the sets with copies of their objects and
// of their context, which have Decoded set and no namespace if their kind is cluster-scoped.
func Run(ctx context.Context, given []*manifest.Set, options Options) (analyze.Result, error) {
	sets, copies := copySets(given, options.Past)
	options.KubernetesMinor = cmp.Or(options.KubernetesMinor, builtin.LatestMinor)
	s := stage{Options: options, crds: custom.NewCatalog(sets, options.CRDs, options.KubernetesMinor), expressions: expressions.NewChecker(options.KubernetesMinor)}
	tasks := tasksOf(sets)

	parallel.Times(len(tasks), func(i int) {
		if ctx.Err() == nil {
			s.run(ctx, &tasks[i])
		}
	})
	if err := ctx.Err(); err != nil {
		return analyze.Result{}, fmt.Errorf("checking schemas: %w", err)
	}

	result := analyze.Result{Sets: sets, Replaced: copies, Unvalidated: map[string]int{}}
	for _, task := range tasks {
		if !task.judged {
			continue
		}
		result.Findings = append(result.Findings, task.findings...)
		if task.unvalidated {
			result.Unvalidated[task.object.APIVersion+" "+task.object.Kind]++
		}
	}
	return result, nil
}

// copySets copies each object once, so that sets which shared it share its copy.
func copySets(given []*manifest.Set, past func(*manifest.Object) *manifest.Past) ([]*manifest.Set, map[*manifest.Object]*manifest.Object) {
	sets, copies := make([]*manifest.Set, len(given)), make(map[*manifest.Object]*manifest.Object, manifest.Largest(given))
	for i, set := range given {
		sets[i] = set.Map(func(object *manifest.Object) *manifest.Object {
			if copies[object] == nil {
				if copies[object] = object.Copy(); past != nil {
					copies[object].Past = past(object)
				}
			}
			return copies[object]
		})
	}
	return sets, copies
}

func tasksOf(sets []*manifest.Set) []task {
	tasks, position := make([]task, 0, manifest.Largest(sets)), make(map[*manifest.Object]int, manifest.Largest(sets))
	for _, set := range sets {
		for n, object := range slices.Concat(set.Objects, set.Context) {
			i, seen := position[object]
			if !seen {
				i, position[object] = len(tasks), len(tasks)
				tasks = append(tasks, task{object: object})
			}
			if n < len(set.Objects) {
				tasks[i].judged, tasks[i].sets = true, append(tasks[i].sets, set)
			}
		}
	}
	return tasks
}

func (s *stage) run(ctx context.Context, t *task) {
	defer func() {
		if cause := recover(); cause != nil {
			t.object.Decoded = map[string]any{"apiVersion": t.object.APIVersion, "kind": t.object.Kind, "metadata": map[string]any{"name": t.object.Name}}
			t.findings = []manifest.Finding{{
				Rule:     ruleEvaluationError,
				Message:  fmt.Sprintf("the schema check failed: %v", cause),
				Object:   t.object,
				Explains: []manifest.Path{{}},
			}}
		}
	}()
	if kind := builtin.Find(t.object.GroupKind()); kind != nil {
		s.checkBuiltIn(ctx, t, kind)
	} else {
		s.checkCustom(ctx, t)
	}
	for i, finding := range t.findings {
		if t.findings[i].Object = t.object; finding.Rule == decode.RuleWrongType && finding.Path.Lookup(t.object.Decoded) == nil {
			t.object.Lost = append(slices.Clip(t.object.Lost), finding.Path)
		}
	}
	if object := t.object; t.judged && update.IsDue(object) {
		object.Update, object.Secrets = update.Of(object, s.KubernetesMinor), slices.Concat(object.Secrets, object.Past.Object.Secrets)
	}
	t.sortAndLimit()
}

func (t *task) sortAndLimit() {
	slices.SortFunc(t.findings, func(a, b manifest.Finding) int {
		return cmp.Or(decode.ComparePaths(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	if surplus := len(t.findings) - mostFindings; surplus > 0 {
		t.findings = t.findings[:mostFindings]
		t.findings[mostFindings-1].Message += fmt.Sprintf(" (%d more schema findings in this object are not listed)", surplus)
	}
}
