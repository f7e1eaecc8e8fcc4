package cli

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/engine"
)

func verifyCommand() *cobra.Command {
	var strict, compileOnly bool
	var flags ruleFlags
	command := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Run the Rego tests of your own rules, with the built-in libraries at hand",
		Example: `  runner verify policy
  runner verify policy --strict --compile-only`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			options, _, err := flags.options(command)
			if err != nil {
				return err
			}
			suite, err := engine.NewSuite(options.Tree, paths, options.Settings, strict)
			if err != nil || compileOnly {
				return err
			}
			passed, err := suite.Run(command.Context(), command.OutOrStdout())
			if err == nil && !passed {
				return errFindings
			}
			return err
		},
	}
	command.Flags().StringVar(&flags.config, "config", "", "config `file`, for lib.settings (default: .crosscheck.yaml)")
	command.Flags().BoolVar(&strict, "strict", false, "refuse unused imports, variables and arguments")
	command.Flags().BoolVar(&compileOnly, "compile-only", false, "run no test")
	return command
}
