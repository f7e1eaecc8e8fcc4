//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/crosscheck/crosscheck/tools/fleet"
)

// program is a checker, which runs in the tree's folder.
type program struct {
	name string
	path *string
	// arguments returns nil when the program cannot be run.
	arguments func() []string
	// verify makes sure that a run that was timed did all of its work.
	verify func(output []byte, tree fleet.Tree) error
	// rejected lists the files that a validator's output refuses.
	rejected func(output []byte) ([]string, error)
}

var runner = &program{
	name: "the runner", path: runnerPath,
	arguments: func() []string { return []string{"test", ".", "--format", "json"} },
	verify: func(output []byte, tree fleet.Tree) error {
		var report struct {
			Summary struct{ Objects, Errors, Warnings, Suppressed int }
		}
		err := json.Unmarshal(output, &report)
		if got := report.Summary; err == nil && (got.Objects != tree.Objects || got.Errors+got.Warnings+got.Suppressed < tree.Findings) {
			return fmt.Errorf("it reported %+v, but the tree has %d objects and at least %d findings", got, tree.Objects, tree.Findings)
		}
		return err
	},
}

var kubeLinter = &program{
	name: "kube-linter", path: kubeLinterPath,
	arguments: func() []string { return []string{"lint", ".", "--format", "json"} },
	verify: func(output []byte, tree fleet.Tree) error {
		var report struct{ Reports []struct{} }
		err := json.Unmarshal(output, &report)
		if err == nil && len(report.Reports) < tree.Findings {
			return fmt.Errorf("it reported %d findings of at least %d", len(report.Reports), tree.Findings)
		}
		return err
	},
}

var kubeconform = &program{
	name: "kubeconform", path: kubeconformPath,
	arguments: func() []string {
		folder, err := filepath.Abs(*schemas)
		if *schemas == "" || err != nil {
			return nil
		}
		// To kubeconform, the group of a core kind is "v1".
		location := folder + `/{{if eq .Group "v1"}}core{{else}}{{.Group}}{{end}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`
		return []string{"-strict", "-summary", "-output", "json", "-schema-location", location, "."}
	},
	verify: func(output []byte, tree fleet.Tree) error {
		var report struct{ Summary struct{ Valid int } }
		err := json.Unmarshal(output, &report)
		if err == nil && report.Summary.Valid != tree.Objects {
			return fmt.Errorf("it found %d of %d objects valid", report.Summary.Valid, tree.Objects)
		}
		return err
	},
	rejected: func(output []byte) (files []string, err error) {
		var report struct{ Resources []struct{ Filename string } }
		err = json.Unmarshal(output, &report)
		for _, resource := range report.Resources {
			files = append(files, resource.Filename)
		}
		return files, err
	},
}

type fluxSchemaOutput struct {
	Report struct {
		Summary struct{ Valid int }
		Results []struct{ Source, Status string }
	}
}

var fluxSchema = &program{
	name: "flux-schema", path: fluxSchemaPath,
	arguments: func() []string {
		folder, err := filepath.Abs(*schemas)
		if *fluxSchemaPath == "" || *schemas == "" || err != nil {
			return nil
		}
		return []string{"validate", ".", "--output", "json", "--schema-location", folder}
	},
	verify: func(output []byte, tree fleet.Tree) error {
		var found fluxSchemaOutput
		err := json.Unmarshal(output, &found)
		if err == nil && found.Report.Summary.Valid != tree.Objects {
			return fmt.Errorf("it found %d of %d objects valid", found.Report.Summary.Valid, tree.Objects)
		}
		return err
	},
	rejected: func(output []byte) (files []string, err error) {
		var found fluxSchemaOutput
		err = json.Unmarshal(output, &found)
		for _, result := range found.Report.Results {
			if result.Status == "invalid" {
				files = append(files, result.Source)
			}
		}
		return files, err
	},
}
