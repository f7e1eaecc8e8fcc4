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
	"slices"
	"strconv"
	"strings"
)

// setFinding is a finding on one of the sets of testSets.
type setFinding struct {
	Rule, Category, Severity, Message string
	Location                          struct{ File string }
}

// set returns the position of the finding's set.
func (f setFinding) set() string {
	return strings.TrimSuffix(filepath.Base(f.Location.File), ".yaml")
}

func (f setFinding) String() string {
	return f.Rule + ": " + f.Message
}

// testSets runs the runner once, with each list of objects as a set of its own, and before as their base if it is not nil.
func (r Runner) testSets(ctx context.Context, before, after [][]Object, version string, off ...string) (_ []setFinding, err error) {
	folder, err := os.MkdirTemp("", "crosscheck-sets-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for the sets: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	sets := make([]Object, len(after))
	for index := range sets {
		sets[index] = Object{"name": strconv.Itoa(index), "paths": []string{fmt.Sprintf("new/%d.yaml", index)}}
	}
	config, err := json.Marshal(Object{"sets": sets, "kubernetesVersion": version, "disable": slices.Concat(off, beyondTheServer)})
	err = errors.Join(err, os.WriteFile(filepath.Join(folder, ".crosscheck.yaml"), config, 0o600),
		writeSets(filepath.Join(folder, "old"), before), writeSets(filepath.Join(folder, "new"), after), writeObjects(filepath.Join(folder, "crds"), r.CRDs))
	if err != nil {
		return nil, err
	}
	binary, err := filepath.Abs(r.Binary)
	if err != nil {
		return nil, fmt.Errorf("finding %s: %w", r.Binary, err)
	}
	arguments := []string{"test", "new", "--format", "json", "--fail-on", "never"}
	if before != nil {
		arguments = append(arguments, "--base", "old")
	}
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
	var report struct{ Findings []setFinding }
	if err := json.Unmarshal(output, &report); err != nil {
		return nil, fmt.Errorf("reading the runner's report: %w", err)
	}
	return report.Findings, nil
}

// writeSets gives each set one file, which keeps the order of its objects.
func writeSets(folder string, sets [][]Object) error {
	err := os.Mkdir(folder, 0o700)
	for index, objects := range sets {
		var content []byte
		for _, object := range objects {
			document, encodingErr := json.Marshal(object)
			content, err = fmt.Appendf(content, "---\n%s\n", document), errors.Join(err, encodingErr)
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.yaml", index)), content, 0o600))
	}
	return err
}
