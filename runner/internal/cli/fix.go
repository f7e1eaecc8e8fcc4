package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/fix"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/report"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

type fixFlags struct {
	inputFlags
	baseline       string
	dryRun, strict bool
}

func fixCommand() *cobra.Command {
	var flags fixFlags
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Mend the findings that have only one answer",
		Long: `Edit the files where a finding has only one answer, such as a misspelt field, and report what is left. No other byte changes.

Exit 0: no error is left. Exit 1: errors are left. Exit 2: the run could not be done, or a file could not be written.`,
		Example: `  runner fix --dry-run
  runner fix ./k8s`,
		RunE: flags.run,
	}
	flags.register(command)
	command.Flags().BoolVar(&flags.dryRun, "dry-run", false, "print the edits as a diff, and write nothing")
	command.Flags().StringVar(&flags.baseline, "baseline", "", "leave the findings that this `file` holds")
	strictFlag(command, &flags.strict)
	return command
}

func (f *fixFlags) run(command *cobra.Command, paths []string) error {
	if slices.Contains(paths, "-") {
		return errors.New("standard input cannot be edited; name the files that it comes from")
	}
	tree := treeOf(command)
	var left report.Report
	outcome, err := fix.Run(tree, func(tree *source.Tree) ([]manifest.Finding, error) {
		if err := f.check(command, tree, paths, &left); err != nil {
			return nil, err
		}
		return left.Findings, nil
	})
	if err != nil {
		return err
	}
	for _, mend := range outcome.Undone {
		note(command, fmt.Sprintf("%s: left as it is, since to %s would not mend it in every set", mend.Location, mend))
	}
	if f.dryRun {
		showEdits(command, outcome, left)
	} else if err := makeEdits(command, outcome, left); err != nil {
		return err
	}
	if left.Count(manifest.Error) > 0 {
		return errFindings
	}
	return nil
}

// check runs on a tree as `runner test` would, and replaces the report of the run before.
func (f *fixFlags) check(command *cobra.Command, tree *source.Tree, paths []string, last *report.Report) error {
	options, settings, err := f.optionsIn(tree, command, paths)
	if err != nil {
		return err
	}
	if options.Baseline, err = readBaseline(tree, f.baseline, settings); err != nil {
		return err
	}
	options.Strict = f.strict
	if last.Result == nil {
		last.Result, err = runCheck(command, options)
	} else {
		last.Result, err = check.Run(command.Context(), options) // Its notes have been given.
	}
	last.Tree, last.Catalog = tree, options.Catalog
	return err
}

// showEdits keeps standard output for the diff, so that it can be applied.
func showEdits(command *cobra.Command, outcome *fix.Outcome, left report.Report) {
	for _, file := range outcome.Files {
		command.Print(file.Diff())
	}
	for _, mend := range outcome.Made {
		note(command, fmt.Sprintf("%s: would %s [%s]", mend.Location, mend, mend.Findings[0].Rule))
	}
	note(command, fmt.Sprintf("edits that would be made: %d; files: %d; errors that would be left: %d", len(outcome.Made), len(outcome.Files), left.Count(manifest.Error)))
}

func makeEdits(command *cobra.Command, outcome *fix.Outcome, left report.Report) error {
	tree := treeOf(command)
	var unwritten []string
	for _, file := range outcome.Files {
		if err := file.Write(tree); err != nil {
			note(command, fmt.Sprintf("%s is left as it is: %v", file.Name, err))
			unwritten = append(unwritten, file.Name)
		}
	}
	made := slices.DeleteFunc(slices.Clone(outcome.Made), func(mend *fix.Mend) bool {
		return slices.Contains(unwritten, tree.Name(tree.Real(mend.Location.File)))
	})
	for _, mend := range made {
		command.Println(inert.Text(fmt.Sprintf("%s: fixed: %s [%s]", mend.Location, mend, mend.Findings[0].Rule)))
	}
	command.Printf("Edits made: %d. Files changed: %d.\n\n", len(made), len(outcome.Files)-len(unwritten))
	if len(unwritten) > 0 {
		return fmt.Errorf("could not write %s; `runner test` shows what is left", strings.Join(unwritten, ", "))
	}
	left.Colour = wantsColour(command.OutOrStdout())
	return report.Formats["text"](command.OutOrStdout(), left)
}
