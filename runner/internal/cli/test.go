package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/fix"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/progress"
	"github.com/crosscheck/crosscheck/runner/internal/report"
)

type testFlags struct {
	inputFlags
	reports          reportFlags
	base             baseFlag
	failOn, baseline string
	changed, strict  bool
}

func testCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test [PATH...|-]",
		Short: "Check manifests, charts and kustomizations",
		Long: `Check files, folders or standard input (-). The default path is the working directory.

Exit 0: nothing at or above --fail-on. Exit 1: findings. Exit 2: the run could not be done.`,
		Example: `  runner test ./k8s
  runner test charts/shop --values prod.yaml --kubernetes-version 1.34
  kustomize build overlays/prod | runner test -
  runner test --format text --format sarif --output crosscheck.sarif
  runner test --base origin/main --format markdown
  runner test --changed $(git diff --name-only main)
  runner test --enable missing-crd --enable unused-ignore`,
		RunE: flags.run,
	}
	flags.register(command)
	flags.reports.register(command)
	choiceFlag(command, &flags.failOn, "fail-on", "the least severity that fails the run", "error", "warning", "never")
	command.Flags().StringVar(&flags.baseline, "baseline", "", "report only findings that this `file` does not hold")
	command.Flags().BoolVar(&flags.changed, "changed", false, "take the paths for changed files: check the whole working directory, and report only on them")
	flags.base.register(command, "report only what is new since this git `revision` or folder, and the updates that a cluster would refuse")
	strictFlag(command, &flags.strict)
	return command
}

func (f *testFlags) run(command *cobra.Command, paths []string) error {
	options, settings, err := f.options(command, paths)
	if err = cmp.Or(f.reports.pair(treeOf(command)), err); err != nil {
		return err
	}
	if options.Baseline, err = readBaseline(options.Tree, f.baseline, settings); err != nil {
		return err
	}
	if f.changed {
		options.Load.Paths, options.Changes = []string{"."}, check.NewChanges(options.Tree, paths, settings.Charts)
	}
	options.Strict = f.strict
	defer f.base.close()
	if command.Flags().Changed("base") {
		options.Base, err = f.base.open(command, &f.inputFlags, options)
		// A hook has its files to check, even where the history cannot be read.
		if err != nil && f.changed && f.base.name == "HEAD" {
			note(command, err.Error()+"; only the changed files are reported")
		} else if err != nil {
			return err
		}
	}
	result, err := runCheck(command, options)
	if err != nil {
		return err
	}
	outcome := report.Report{Result: result, Tree: options.Tree, Catalog: options.Catalog, Mends: fix.NewPlan(options.Tree, result.Findings).ByFinding()}
	if err := f.reports.write(command, outcome); err != nil {
		return err
	}
	failing := map[string]int{"error": outcome.Count(manifest.Error), "warning": len(result.Findings)}
	if failing[cmp.Or(f.failOn, settings.FailOn, "error")] > 0 {
		return errFindings
	}
	return nil
}

func strictFlag(command *cobra.Command, strict *bool) {
	command.Flags().BoolVar(strict, "strict", false, "make an error of all that could not be seen, and of each fault in what is not deployed")
}

// runCheck runs the pipeline with progress and notes on standard error. Finding no manifest is a failure, except in a hook.
func runCheck(command *cobra.Command, options check.Options) (*check.Result, error) {
	if isTerminal(command.ErrOrStderr()) {
		options.Progress = progress.Start(command.ErrOrStderr())
	}
	result, err := check.Run(command.Context(), options)
	options.Progress.Stop()
	if err != nil {
		return nil, err
	}
	for _, text := range result.Notes {
		note(command, text)
	}
	files := result.CountFiles()
	if result.Base != nil && len(result.Base.Objects)+len(result.Base.Findings) > 0 {
		return result, nil // A change may delete the last manifest.
	}
	if files.Checked == 0 && len(result.Findings) == 0 && options.Changes == nil {
		return nil, fmt.Errorf("no Kubernetes manifest found in %s (files skipped: %d)", strings.Join(options.Load.Paths, ", "), files.Skipped)
	}
	if len(result.Objects)+len(result.Findings)+len(result.Gaps)+result.Suppressed+result.Baselined == 0 && options.Changes == nil {
		return nil, fmt.Errorf("no Kubernetes object comes of %s, so nothing was checked: a library chart renders none, nor does a chart whose values turn everything off", strings.Join(options.Load.Paths, ", "))
	}
	return result, nil
}
