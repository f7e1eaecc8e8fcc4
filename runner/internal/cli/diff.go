package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/diff"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/review"
)

type diffFlags struct {
	inputFlags
	base           baseFlag
	format, output string
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	command := &cobra.Command{
		Use:   "diff [PATH...|-] --base REV|FOLDER",
		Short: "Show what a change does to the objects that each set applies",
		Long: `Render the paths as they are and as they were, and show each object that is added, changed or removed. The values of Secrets are hidden.

Exit 0: shown, whether or not anything changed. Exit 1: shown, but something could not be rendered. Exit 2: the run could not be done.`,
		Example: `  runner diff --base origin/main
  runner diff clusters --base HEAD~1 --format markdown --output comment.md`,
		RunE: flags.run,
	}
	flags.register(command)
	flags.base.register(command, "the git `revision` or folder to compare with")
	choiceFlag(command, &flags.format, "format", "what to write", "text", "markdown")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "`file` to write, or - for standard output")
	return command
}

func (f *diffFlags) run(command *cobra.Command, paths []string) error {
	if !command.Flags().Changed("base") {
		return errors.New("there is nothing to compare with; give --base a git revision, such as HEAD or origin/main, or a folder")
	}
	options, _, err := f.options(command, paths)
	if err != nil {
		return err
	}
	options.LoadOnly = true
	defer f.base.close()
	if options.Base, err = f.base.open(command, &f.inputFlags, options); err != nil {
		return err
	}
	options.Base.Whole = true
	after, err := runCheck(command, options)
	if err != nil {
		return err
	}
	before := after.Base.Result
	changes, err := diff.Of(command.Context(),
		review.Side{Sets: before.Sets, Findings: before.Findings, Gaps: before.Gaps}, review.Side{Sets: after.Sets, Findings: after.Findings, Gaps: after.Gaps})
	if err != nil {
		return err
	}
	for _, text := range changes.Notes {
		note(command, text)
	}
	changes.Base, changes.Notes = options.Base.Name, slices.Concat(after.Notes, changes.Notes)
	err = writeTo(command, f.output, func(out io.Writer) error {
		if f.format == "markdown" {
			return changes.WriteMarkdown(out)
		}
		return changes.WriteText(out, wantsColour(out))
	})
	if err == nil && slices.ContainsFunc(after.Findings, func(finding manifest.Finding) bool {
		return finding.StopsLoading() && finding.Severity == manifest.Error
	}) {
		return errFindings
	}
	return err
}
