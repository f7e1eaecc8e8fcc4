package verdicts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

// RecordedVersion is the version of the server that gave the verdicts which name none.
const RecordedVersion = "1.34"

// beyondTheServer gives advice, or finds what the server accepts but a kubelet or controller cannot run.
var beyondTheServer = []string{"references", "reliability", "conventions", "image-reference", "root-under-non-root", "ingress-conflict"}

// Runner is a runner binary, and what it must know to judge as the server did.
type Runner struct {
	Binary string
	CRDs   []Object
}

// Disagreement is a case on which the runner and the server differ.
type Disagreement struct {
	Case
	// Reason is the message of whichever of the two rejected the object.
	Reason string
}

// Score is how well a runner's verdicts match the server's.
type Score struct {
	Rejected, Accepted      int
	Missed, WronglyRejected []Disagreement
}

// Caught is the percentage of the server's rejections that the runner shares.
func (s Score) Caught() float64 {
	if s.Rejected == 0 {
		return 100
	}
	return 100 * float64(s.Rejected-len(s.Missed)) / float64(s.Rejected)
}

func (s Score) String() string {
	return fmt.Sprintf("caught %.2f%% of %d rejections (missed %d); wrongly rejected %d of %d",
		s.Caught(), s.Rejected, len(s.Missed), len(s.WronglyRejected), s.Accepted)
}

// Score runs the runner once over all the cases of each version.
func (r Runner) Score(ctx context.Context, cases []Case) (Score, error) {
	byVersion := map[string][]Case{}
	for _, each := range cases {
		version := cmp.Or(each.Version, RecordedVersion)
		byVersion[version] = append(byVersion[version], each)
	}
	var score Score
	for _, version := range slices.Sorted(maps.Keys(byVersion)) {
		rejections, err := r.rejections(ctx, byVersion[version], version)
		if err != nil {
			return Score{}, err
		}
		score.add(byVersion[version], rejections)
	}
	return score, nil
}

func (s *Score) add(cases []Case, rejections map[string]string) {
	for index, each := range cases {
		reason, rejected := rejections[fileName(index)]
		if each.Accepted {
			s.Accepted++
			if rejected {
				s.WronglyRejected = append(s.WronglyRejected, Disagreement{each, reason})
			}
			continue
		}
		s.Rejected++
		if !rejected {
			s.Missed = append(s.Missed, Disagreement{each, each.Message})
		}
	}
}

// rejections maps the file of each rejected case to one of its errors.
func (r Runner) rejections(ctx context.Context, cases []Case, version string) (_ map[string]string, err error) {
	folder, err := os.MkdirTemp("", "crosscheck-verdicts-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for the cases: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	objects := make([]Object, len(cases))
	for index, each := range cases {
		objects[index] = each.Object
	}
	objectFolder, crdFolder := filepath.Join(folder, "objects"), filepath.Join(folder, "crds")
	if err := errors.Join(writeObjects(objectFolder, objects), writeObjects(crdFolder, r.CRDs)); err != nil {
		return nil, err
	}

	// The server judged each object alone, without admission, and gave no advice.
	arguments := []string{"test", objectFolder, "--crds", crdFolder, "--kubernetes-version", version}
	for _, off := range slices.Concat(beyondTheServer, []string{"duplicate-object", "admission", "pod-security-labels", "security"}) {
		arguments = append(arguments, "--disable", off)
	}
	var diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, r.Binary, append(arguments, "--format", "json", "--fail-on", "never")...)
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w\n%s", r.Binary, err, &diagnostics)
	}
	return errorsByFile(output)
}

func errorsByFile(output []byte) (map[string]string, error) {
	var report struct {
		Findings []struct {
			Rule, Severity, Message string
			Doubts                  []string
			Location                struct{ File string }
		}
	}
	if err := json.Unmarshal(output, &report); err != nil {
		return nil, fmt.Errorf("reading the runner's report: %w", err)
	}
	messages := map[string]string{}
	for _, finding := range report.Findings {
		// The server was sent a placeholder as it stands, so there is no doubt that nothing fills it.
		if finding.Severity == "error" || len(finding.Doubts) > 0 {
			messages[filepath.Base(finding.Location.File)] = finding.Rule + ": " + finding.Message
		}
	}
	return messages, nil
}

func writeObjects(folder string, objects []Object) error {
	if err := os.Mkdir(folder, 0o700); err != nil {
		return fmt.Errorf("writing objects: %w", err)
	}
	for index, object := range objects {
		content, err := json.Marshal(object)
		if err != nil {
			return fmt.Errorf("encoding object %d: %w", index, err)
		}
		if err := os.WriteFile(filepath.Join(folder, fileName(index)), content, 0o600); err != nil {
			return fmt.Errorf("writing objects: %w", err)
		}
	}
	return nil
}

func fileName(index int) string {
	return strconv.Itoa(index) + ".json"
}
