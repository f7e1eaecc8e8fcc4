package cli

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/manual"
)

func explainCommand() *cobra.Command {
	var flags inputFlags
	command := &cobra.Command{
		Use:   "explain RULE|KIND.FIELD...",
		Short: "Explain a rule, or a field of a built-in or custom kind",
		Example: `  runner explain dangling-service
  runner explain Deployment.spec.strategy
  runner explain AuthPolicy.spec.rules --crds crds/`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeRules,
		RunE: func(command *cobra.Command, topics []string) error {
			options, _, err := flags.options(command, nil)
			if err != nil {
				return err
			}
			for _, topic := range topics {
				if err := explain(command, options, topic); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags.register(command)
	return command
}

func explain(command *cobra.Command, options check.Options, topic string) error {
	if rule := options.Catalog.Rule(topic); rule != nil {
		return manual.Explain(command.OutOrStdout(), rule)
	}
	rules, err := options.Catalog.Select(topic)
	if err != nil {
		return explainField(command, options, topic, err)
	}
	return manual.List(command.OutOrStdout(), rules)
}
