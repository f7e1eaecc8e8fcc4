package cli

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/manual"
)

func rulesCommand() *cobra.Command {
	var flags ruleFlags
	var format string
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, as the config and flags set them",
		Example: `  runner rules
  runner rules --policy policy --format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options, _, err := flags.options(command)
			if err != nil {
				return err
			}
			if format == "json" {
				return manual.ListJSON(command.OutOrStdout(), options.Catalog.All())
			}
			return manual.List(command.OutOrStdout(), options.Catalog.All())
		},
	}
	flags.register(command)
	choiceFlag(command, &format, "format", "list format", "text", "json")
	return command
}
