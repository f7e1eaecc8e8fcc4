package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

type renderFlags struct {
	inputFlags
	only   []string
	output string
}

func renderCommand() *cobra.Command {
	var flags renderFlags
	command := &cobra.Command{
		Use:   "render [PATH...|-]",
		Short: "Print what each set would apply",
		Long: `Print the objects that each set would apply, as YAML, with the values of Secrets hidden. What is not deployed is left out.

Exit 0: printed. Exit 1: printed, but something could not be rendered. Exit 2: the run could not be done.`,
		Example: `  runner render .
  runner render . --only clusters/production --output production.yaml`,
		RunE: flags.run,
	}
	flags.register(command)
	command.Flags().StringArrayVar(&flags.only, "only", nil, "print only the `set` of this name; repeatable")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "`file` to write, or - for standard output")
	return command
}

func (f *renderFlags) run(command *cobra.Command, paths []string) error {
	options, _, err := f.options(command, paths)
	if err != nil {
		return err
	}
	options.LoadOnly = true
	result, err := runCheck(command, options)
	if err != nil {
		return err
	}
	var sets []*manifest.Set
	var names []string
	for _, set := range result.Sets {
		deployed := *set
		deployed.Objects = slices.DeleteFunc(slices.Clone(set.Objects), func(object *manifest.Object) bool { return object.Delivery.IsUndeployed() })
		if names = append(names, set.Name); len(f.only) == 0 {
			sets = append(sets, &deployed)
		} else if slices.Contains(f.only, set.Name) {
			sets = append(sets, set)
		}
	}
	for _, name := range f.only {
		if err := oneOf(name, names); err != nil {
			return fmt.Errorf("--only: %w", err)
		}
	}
	isWanted := func(finding manifest.Finding) bool {
		return len(f.only) == 0 || slices.ContainsFunc(finding.Sets, func(name string) bool { return slices.Contains(f.only, name) })
	}
	failed := false
	for _, finding := range result.Findings {
		if finding.OfLoading && finding.Severity == manifest.Error && isWanted(finding) {
			failed = true
			note(command, fmt.Sprintf("%s: %s", finding.Location, finding.Message))
		}
	}
	for _, gap := range result.Gaps {
		if isWanted(gap.Finding) {
			note(command, fmt.Sprintf("%s: not rendered: %s", gap.Location, gap.What))
		}
	}
	if err := writeTo(command, f.output, func(out io.Writer) error { return render.Write(out, sets) }); err != nil || !failed {
		return err
	}
	return errFindings
}
