package verdicts

import (
	"context"
	"slices"
	"strconv"
)

// Scene is objects that were created in order on a cluster with the default admission plugins, and the cluster's answer.
// A workload has the verdict of what its controllers make.
type Scene struct {
	ID       string   `json:"id"`
	Family   string   `json:"family"`
	Title    string   `json:"title"`
	Objects  []Object `json:"objects"`
	Accepted bool     `json:"accepted"`
	Message  string   `json:"message,omitempty"`
}

// ScoreScenes runs the runner once, with each scene as a set of its own. Only an error counts as a refusal.
func (r Runner) ScoreScenes(ctx context.Context, scenes []Scene, version string) (score Score, err error) {
	var sets [][]Object
	for _, each := range scenes {
		sets = append(sets, each.Objects)
	}
	findings, err := r.testSets(ctx, nil, sets, version)
	findings = slices.DeleteFunc(findings, func(finding setFinding) bool { return finding.Severity != "error" })
	cases, rejections := make([]Case, len(scenes)), map[string]string{}
	for index, each := range scenes {
		cases[index] = Case{ID: each.ID, Change: each.Family + ": " + each.Title, Verdict: Verdict{Accepted: each.Accepted, Message: each.Message}}
		if i := slices.IndexFunc(findings, func(finding setFinding) bool { return finding.set() == strconv.Itoa(index) }); i >= 0 {
			rejections[fileName(index)] = findings[i].String()
		}
	}
	score.add(cases, rejections)
	return score, err
}
