package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/config"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func baselineCommand() *cobra.Command {
	var flags inputFlags
	var output string
	var strict bool
	command := &cobra.Command{
		Use:   "baseline [PATH...|-]",
		Short: "Record today's findings, so that only new ones fail",
		Example: `  runner baseline
  runner test --baseline ` + baseline.DefaultFile,
		RunE: func(command *cobra.Command, paths []string) error {
			options, settings, err := flags.options(command, paths)
			if err != nil {
				return err
			}
			options.Strict = strict
			result, err := runCheck(command, options)
			if err != nil {
				return err
			}
			file := cmp.Or(output, settings.Baseline, baseline.DefaultFile)
			if err := baseline.Write(options.Tree, file, result.Findings); err != nil {
				return err
			}
			note(command, fmt.Sprintf("findings recorded: %d; `runner test --baseline %s` reports only new ones", len(result.Findings), file))
			return nil
		},
	}
	flags.register(command)
	command.Flags().StringVarP(&output, "output", "o", "", "`file` to write (default: the config's baseline, or "+baseline.DefaultFile+")")
	command.Flags().StringVar(&output, "baseline", "", "the same `file` as --output, so that the flags of `runner test` work here")
	strictFlag(command, &strict)
	return command
}

// readBaseline reads the one that the flag names, or else the config. Without either it returns nil.
func readBaseline(tree *source.Tree, flag string, settings *config.Config) (*baseline.Baseline, error) {
	if file := cmp.Or(flag, settings.Baseline); file != "" {
		return baseline.Read(tree, file)
	}
	return nil, nil
}
