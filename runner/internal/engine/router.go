package engine

import (
	"slices"
	"sync"

	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

// check is a rule made ready to run.
type check struct {
	*catalog.Rule
	position int
	kinds    catalog.Kinds
	question question
	watchdog watchdog
}

// readsSet reports whether the rule's verdict may depend on other objects. A user's rule always may, since `needs` is optional there.
func (c *check) readsSet() bool {
	return c.Own || len(c.Needs) > 0
}

// router picks the rules that can find something in an object, by its kind and the fields it has.
type router struct {
	checks  []*check
	byField map[string][]*check
	byKind  sync.Map
}

func newRouter(checks []*check, workloads catalog.Workloads) *router {
	router := &router{checks: checks, byField: map[string][]*check{}}
	for position, check := range checks {
		check.position, check.kinds = position, workloads.Expand(check.Kinds)
		for _, field := range check.When {
			router.byField[field] = append(router.byField[field], check)
		}
	}
	return router
}

// route lists the rules for an object. If an earlier set has it too, only the rules that look at other objects run again.
func (r *router) route(job *job) []*check {
	woken := make([]bool, len(r.checks))
	job.scope.values[job.object].EachKey(func(key string) {
		for _, check := range r.byField[key] {
			woken[check.position] = true
		}
	})
	candidates := r.ofKind(job.object.GroupKind())
	checks := make([]*check, 0, len(candidates))
	for _, check := range candidates {
		hasField := len(check.When) == 0 || woken[check.position]
		if hasField && (!job.repeated || check.readsSet()) && (job.object.Update != nil || !check.NeedsBase()) {
			checks = append(checks, check)
		}
	}
	return checks
}

func (r *router) ofKind(kind k8sschema.GroupKind) []*check {
	checks, found := r.byKind.Load(kind)
	if !found {
		checks = slices.DeleteFunc(slices.Clone(r.checks), func(check *check) bool { return !check.kinds.Include(kind) })
		r.byKind.Store(kind, checks)
	}
	return checks.([]*check)
}
