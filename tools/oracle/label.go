package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/tools/oracle/apiserver"
	"github.com/crosscheck/crosscheck/tools/oracle/mutate"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// A labeller collects the server's verdicts on distinct objects.
type labeller struct {
	server    *apiserver.Server
	cases     []verdicts.Case
	seen      map[string]bool
	undecided int
}

// label returns the server's verdicts on the seeds and on count mutants of those that it accepts.
func label(ctx context.Context, server *apiserver.Server, crds []verdicts.Object, seeds []verdicts.Case, number uint64, count int) ([]verdicts.Case, error) {
	// CRDs join the document a little after they are installed, which would make runs differ.
	var schemas mutate.Schemas
	if err := server.OpenAPI(ctx, &schemas); err != nil {
		return nil, err
	}
	for _, crd := range crds {
		if err := server.Install(ctx, crd); errors.Is(err, apiserver.ErrRefused) {
			log.Printf("%.200s", err) // an older server lacks some of what the CRDs use
		} else if err != nil {
			return nil, err
		}
	}

	l := labeller{server: server, seen: map[string]bool{}}
	var valid []verdicts.Object
	for _, seed := range seeds {
		verdict, err := l.add(ctx, seed)
		if err != nil {
			return nil, err
		}
		if verdict.Accepted {
			valid = append(valid, seed.Object)
		} else {
			log.Printf("seed %s is not used: %s", seed.ID, verdict.Message)
		}
	}
	if len(valid) == 0 {
		return nil, errors.New("there is no valid seed")
	}

	generator := mutate.NewGenerator(valid, schemas, number)
	for wanted := len(l.cases) + count; len(l.cases) < wanted; {
		mutant := generator.Next()
		verdict, err := l.add(ctx, verdicts.Case{Group: "mutants", Family: mutant.Family, Change: mutant.Change, Object: mutant.Object})
		if err != nil {
			return nil, err
		}
		if verdict.Accepted {
			generator.Accept(mutant)
		}
	}
	log.Printf("seed %d: %d mutants of %d valid objects; %d more depend on a cluster and are left out", number, count, len(valid), l.undecided)
	return l.cases, nil
}

// add keeps a case with its verdict. For one that it leaves out, the verdict holds only the reason.
func (l *labeller) add(ctx context.Context, candidate verdicts.Case) (verdicts.Verdict, error) {
	content, err := json.Marshal(candidate.Object)
	if err != nil {
		return verdicts.Verdict{}, fmt.Errorf("encoding an object: %w", err)
	}
	candidate.ID = fmt.Sprintf("%.6x", sha256.Sum256(content))
	if l.seen[candidate.ID] {
		return verdicts.Verdict{Message: "it repeats another"}, nil
	}
	l.seen[candidate.ID] = true

	candidate.Verdict, err = l.server.Judge(ctx, candidate.Object)
	if errors.Is(err, apiserver.ErrUndecided) {
		l.undecided++
		return verdicts.Verdict{Message: err.Error()}, nil
	} else if err != nil {
		return verdicts.Verdict{}, fmt.Errorf("judging %s: %w", candidate.Change, err)
	}
	l.cases = append(l.cases, candidate)
	return candidate.Verdict, nil
}
