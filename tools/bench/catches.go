//go:build unix

package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

const recordedCases = "testdata/verdicts/cases.jsonl"

// catches holds each validator to an API server's recorded verdicts.
func catches(chosen *regexp.Regexp) error {
	cases, err := verdicts.Read(recordedCases)
	if err != nil {
		return err
	}
	// The other validators cannot read a CRD as it is.
	cases = slices.DeleteFunc(cases, func(each verdicts.Case) bool { return each.Group == "custom" })
	heading("Checker", "Server's rejections caught", "Accepted, but wrongly rejected")
	for _, each := range []*program{runner, kubeconform, fluxSchema} {
		if each.arguments() == nil || !chosen.MatchString(each.name) {
			continue
		}
		score, err := each.score(cases)
		if err != nil {
			return fmt.Errorf("%s, on %s: %w", each.name, recordedCases, err)
		}
		row(each.name, fmt.Sprintf("%s of %s (%.0f%%)", grouped(score.Rejected-len(score.Missed)), grouped(score.Rejected), score.Caught()),
			fmt.Sprintf("%d of %s", len(score.WronglyRejected), grouped(score.Accepted)))
	}
	return nil
}

func (p *program) score(cases []verdicts.Case) (verdicts.Score, error) {
	if p == runner {
		return verdicts.Runner{Binary: *p.path}.Score(context.Background(), cases)
	}
	return verdicts.ScoreOther(cases, func(folder string) ([]string, error) {
		_, output, err := p.run(folder)
		if err != nil {
			return nil, err
		}
		return p.rejected(output)
	})
}
