package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/export"
)

type exportFlags struct {
	ruleFlags
	output                       string
	crds                         []string
	syncSecrets, denyCrossObject bool
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	conftest := flags.subcommand(export.Conftest, "conftest", "Write a policy folder for conftest", `  runner export conftest --output policy
  conftest test --combine --policy policy k8s/`)
	bundle := flags.subcommand(export.Bundle, "bundle", "Write an OPA bundle archive", `  runner export bundle --output dist
  opa eval --bundle dist/bundle.tar.gz --input deployment.yaml data.main.deny`)
	gatekeeper := flags.subcommand(export.Gatekeeper, "gatekeeper", "Write ConstraintTemplates and Constraints", `  runner export gatekeeper --output gatekeeper
  gator test --filename gatekeeper --filename k8s/`)
	gatekeeper.Flags().BoolVar(&flags.syncSecrets, "sync-secrets", false, "let Gatekeeper cache every Secret, and export the rules that read them")
	gatekeeper.Flags().BoolVar(&flags.denyCrossObject, "deny-cross-object", false, "deny on the errors of rules that look at other objects, too")
	gatekeeper.Flags().StringArrayVar(&flags.crds, "crds", nil, "`path` of the CRDs of custom kinds that rules look up; repeatable")

	command := &cobra.Command{
		Use:     "export conftest|gatekeeper|bundle",
		Short:   "Write the enabled rules for conftest, Gatekeeper or OPA",
		Example: conftest.Example + "\n" + gatekeeper.Example,
		Args:    cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			return fmt.Errorf("export: %w", oneOf(strings.Join(args, " "), []string{"conftest", "gatekeeper", "bundle"}))
		},
	}
	command.AddCommand(conftest, bundle, gatekeeper)
	return command
}

func (f *exportFlags) subcommand(build func(export.Options) (*export.Export, error), name, short, example string) *cobra.Command {
	command := &cobra.Command{
		Use:     name + " --output DIR",
		Short:   short,
		Example: example,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options, err := f.exportOptions(command)
			if err != nil {
				return err
			}
			exported, err := build(options)
			if err != nil {
				return err
			}
			if err := exported.Write(options.Tree, f.output); err != nil {
				return err
			}
			f.describe(command, exported)
			return nil
		},
	}
	f.register(command)
	command.Flags().StringVarP(&f.output, "output", "o", "", "`folder` to write to")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return command
}

func (f *exportFlags) exportOptions(command *cobra.Command) (export.Options, error) {
	options, _, err := f.options(command)
	if err != nil {
		return export.Options{}, err
	}
	// What the runner would refuse to run is not exported either.
	if _, err := engine.New(options.Catalog, engine.Options{Settings: options.Settings}); err != nil {
		return export.Options{}, err
	}
	options.CRDPaths = slices.Concat(f.crds, options.CRDPaths)
	crds, err := check.CRDs(command.Context(), options)
	return export.Options{
		Tree: options.Tree, Catalog: options.Catalog, Settings: options.Settings, Ignores: options.Ignores, Namespace: options.Load.Namespace,
		PerDocument: options.PerDocument, CRDs: crds, SyncSecrets: f.syncSecrets, DenyCrossObject: f.denyCrossObject,
	}, err
}

func (f *exportFlags) describe(command *cobra.Command, exported *export.Export) {
	note(command, fmt.Sprintf("exported %d rules to %s", len(exported.Rules), f.output))
	for _, reason := range slices.Sorted(maps.Keys(exported.LeftOut)) {
		note(command, fmt.Sprintf("left out because %s: %s", reason, strings.Join(exported.LeftOut[reason], ", ")))
	}
	for _, text := range exported.Notes {
		note(command, text)
	}
}
