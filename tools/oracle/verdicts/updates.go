package verdicts

import (
	"context"
	"fmt"
	"strconv"
)

// Update is objects that were created, others that were then applied over them, and the server's answer.
type Update struct {
	ID       string   `json:"id"`
	Family   string   `json:"family"`
	Title    string   `json:"title"`
	Before   []Object `json:"before"`
	After    []Object `json:"after"`
	Accepted bool     `json:"accepted"`
	Message  string   `json:"message,omitempty"`
}

// UpdateScore is how well a runner's verdicts on updates match the server's.
type UpdateScore struct {
	Score
	// Warned counts the refusals that got only a warning, as when the verdict rests on what the cluster has allocated. They are not among the missed.
	Warned int
	// Disputed holds the updates that were missed or wrongly rejected.
	Disputed []Update
}

func (s UpdateScore) String() string {
	return fmt.Sprintf("updates: %s; %d of those caught got a warning only", s.Score, s.Warned)
}

// ScoreUpdates runs the runner once, with each update as a set of its own.
func (r Runner) ScoreUpdates(ctx context.Context, updates []Update, version string) (score UpdateScore, err error) {
	said, err := r.judgeUpdates(ctx, updates, version)
	for index, each := range updates {
		refusal, warning := said[[2]string{strconv.Itoa(index), "error"}], said[[2]string{strconv.Itoa(index), "warning"}]
		found := Disagreement{Case: Case{ID: each.ID, Change: each.Title, Object: each.After[len(each.After)-1]}, Reason: refusal + each.Message}
		if each.Accepted {
			score.Accepted++
		} else {
			score.Rejected++
		}
		switch {
		case each.Accepted && refusal != "":
			score.WronglyRejected, score.Disputed = append(score.WronglyRejected, found), append(score.Disputed, each)
		case each.Accepted, refusal != "":
		case warning != "":
			score.Warned++
		default:
			score.Missed, score.Disputed = append(score.Missed, found), append(score.Disputed, each)
		}
	}
	return score, err
}

// judgeUpdates returns a message for each update's number and each severity that it has a finding of.
func (r Runner) judgeUpdates(ctx context.Context, updates []Update, version string) (map[[2]string]string, error) {
	var before, after [][]Object
	for _, each := range updates {
		before, after = append(before, each.Before), append(after, each.After)
	}
	findings, err := r.testSets(ctx, before, after, version, "admission", "pod-security-labels", "security")
	said := map[[2]string]string{}
	for _, finding := range findings {
		if finding.Severity == "error" || finding.Category == "update" {
			said[[2]string{finding.set(), finding.Severity}] = finding.String()
		}
	}
	return said, err
}
