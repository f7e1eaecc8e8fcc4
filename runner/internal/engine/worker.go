package engine

import (
	"context"
	"runtime"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	// absent stands for a missing field among the values that a rule reads. No object holds a set.
	absent = ast.SetTerm()
)

// worker is one goroutine's state for one program.
type worker struct {
	baseData

	object *manifest.Object

	// plainInput is the request about object for every rule that has no parameters.
	plainInput *ast.Term
}

// workers lends each busy core a worker for every program.
type workers chan map[*program]*worker

func newWorkers() workers {
	idle := make(workers, runtime.GOMAXPROCS(0))
	for range cap(idle) {
		idle <- map[*program]*worker{}
	}
	return idle
}

// with calls work with a way to get a program's worker, which is then no other goroutine's.
func (idle workers) with(work func(workerOf func(*program) *worker)) {
	lent := <-idle
	defer func() { idle <- lent }()
	work(func(program *program) *worker {
		if lent[program] == nil {
			lent[program] = &worker{baseData: baseData{program: program, memo: newMemo(program.reads)}}
		}
		return lent[program]
	})
}

// turnTo makes object the one that the next questions are about.
func (w *worker) turnTo(scope *scope, object *manifest.Object) {
	switch {
	case scope != w.scope:
		w.memo.forget(forSet)
	case object != w.object:
		w.memo.forget(forObject)
	default:
		return
	}
	w.scope, w.object = scope, object
	w.plainInput = w.input(ast.InternedEmptyObject)
}

func (w *worker) input(params *ast.Term) *ast.Term {
	items := slices.Clone(w.scope.facts())
	for key, value := range objectFacts(w.object) {
		items = append(items, ast.Item(sharedString(key), toTerm(value)))
	}
	return ast.ObjectTerm(append(items, ast.Item(sharedString("object"), w.scope.terms[w.object]), ast.Item(sharedString("params"), params))...)
}

// question is a Rego rule with the parameters to ask it with.
type question struct {
	name  ruleName
	query ast.Body

	// params is nil when there are none.
	params *ast.Term
}

func newQuestion(rule string, params map[string]any) question {
	ref := refTo(rule)
	asked := question{query: queryOf(ref)}
	asked.name, _ = nameOf(ref)
	if len(params) > 0 {
		asked.params = toTerm(params)
	}
	return asked
}

// answer returns the rule's value for the object, or nil. Manifests repeat themselves, so a rule
// that has met the same values in every field that it can read is not evaluated again.
func (w *worker) answer(ctx context.Context, asked question) (*ast.Term, error) {
	input := w.plainInput
	if asked.params != nil {
		input = w.input(asked.params)
	}
	reads := w.program.reads[asked.name]
	if reads == nil || reads.set || reads.volatile || len(reads.input) == 0 {
		return w.evaluate(ctx, asked.query, input)
	}
	values := make(ast.Ref, len(reads.input))
	for index, path := range reads.input {
		values[index] = lookUp(input, path)
	}
	rule, epoch := w.memo.rule(asked.name), w.memo.current[forRun]
	if value, found := w.memo.recall(rule, values, epoch); found {
		return value, nil
	}
	value, err := w.evaluate(ctx, asked.query, input)
	if err == nil {
		w.memo.store(rule, values, epoch, value)
	}
	return value, err
}

func lookUp(value *ast.Term, path ast.Ref) *ast.Term {
	for _, step := range path {
		if value = value.Get(step); value == nil {
			return absent
		}
	}
	return value
}

func (w *worker) evaluate(ctx context.Context, query ast.Body, input *ast.Term) (*ast.Term, error) {
	w.memo.forget(forQuery)
	value, err := w.program.evaluate(ctx, query, input, &w.baseData, w.memo)
	if w.failure != nil {
		err, w.failure = w.failure, nil
	}
	if err != nil {
		// What was worked out on the way to a failure must not reach the next rule.
		w.memo.forget(forRun)
		return nil, err
	}
	return value, nil
}
