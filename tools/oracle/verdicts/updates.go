package verdicts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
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
func (r Runner) judgeUpdates(ctx context.Context, updates []Update, version string) (_ map[[2]string]string, err error) {
	folder, err := os.MkdirTemp("", "crosscheck-updates-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for the updates: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	var sets []Object
	err = errors.Join(os.Mkdir(filepath.Join(folder, "old"), 0o700), os.Mkdir(filepath.Join(folder, "new"), 0o700), writeObjects(filepath.Join(folder, "crds"), r.CRDs))
	for index, each := range updates {
		name := strconv.Itoa(index)
		sets = append(sets, Object{"name": name, "paths": []string{"new/" + name}})
		err = errors.Join(err, writeObjects(filepath.Join(folder, "old", name), each.Before), writeObjects(filepath.Join(folder, "new", name), each.After))
	}
	// The last three find what the server accepts, but a kubelet or controller cannot run.
	off := []string{"admission", "references", "security", "reliability", "conventions", "image-reference", "root-under-non-root", "ingress-conflict"}
	config, encodingErr := json.Marshal(Object{"sets": sets, "kubernetesVersion": version, "disable": off})
	if err = errors.Join(err, encodingErr, os.WriteFile(filepath.Join(folder, ".crosscheck.yaml"), config, 0o600)); err != nil {
		return nil, err
	}
	binary, err := filepath.Abs(r.Binary)
	if err != nil {
		return nil, fmt.Errorf("finding %s: %w", r.Binary, err)
	}
	arguments := []string{"test", "new", "--base", "old", "--format", "json", "--fail-on", "never"}
	if len(r.CRDs) > 0 {
		arguments = append(arguments, "--crds", "crds")
	}
	var diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, binary, arguments...)
	command.Dir, command.Stderr = folder, &diagnostics
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w\n%s", r.Binary, err, &diagnostics)
	}
	var report struct {
		Findings []struct {
			Rule, Category, Severity, Message string
			Location                          struct{ File string }
		}
	}
	if err := json.Unmarshal(output, &report); err != nil {
		return nil, fmt.Errorf("reading the runner's report: %w", err)
	}
	said := map[[2]string]string{}
	for _, finding := range report.Findings {
		if finding.Severity == "error" || finding.Category == "update" {
			number, _, _ := strings.Cut(strings.TrimPrefix(finding.Location.File, "new/"), "/")
			said[[2]string{number, finding.Severity}] = finding.Rule + ": " + finding.Message
		}
	}
	return said, nil
}
