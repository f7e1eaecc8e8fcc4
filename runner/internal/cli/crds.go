package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/config"
	"github.com/crosscheck/crosscheck/runner/internal/crdstore"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func crdsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "crds",
		Short:   "Keep the CRDs that custom resources are checked against",
		Example: "  kubectl get crd -o yaml | runner crds import -",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(importCommand())
	return command
}

func importCommand() *cobra.Command {
	var values, set []string
	command := &cobra.Command{
		Use:   "import SOURCE...",
		Short: "Store CRDs under .crosscheck/crds, where `runner test` finds them",
		Long: `Store the CRDs of each source under .crosscheck/crds, where ` + "`runner test`" + ` finds them.

A source is a file, folder, chart or kustomization, standard input (-), or the https URL of a
manifest file or packaged chart. Importing again updates in place. If a source fails, the store
stays as it was. Only this and ` + "`runner fetch`" + ` use the network.`,
		Example: `  kubectl get crd -o yaml | runner crds import -
  runner crds import vendor/cert-manager --set crds.enabled=true
  runner crds import https://example.com/operator/crds.yaml`,
		RunE: func(command *cobra.Command, sources []string) error {
			options := loadOptions(command)
			options.ValueFiles, options.SetValues = values, set
			if len(sources) == 0 && isTerminal(os.Stdin) {
				return errors.New("name a source, or pipe CRDs in; see `runner crds import --help`")
			}
			if len(sources) == 0 {
				sources = []string{"-"}
			}
			return importCRDs(command, sources, options)
		},
	}
	command.Flags().StringSliceVar(&values, "values", nil, "Helm values `file`; repeatable")
	command.Flags().StringArrayVar(&set, "set", nil, "Helm value as `KEY=VALUE`; repeatable")
	return command
}

func importCRDs(command *cobra.Command, sources []string, options load.Options) error {
	var crds []*manifest.Object
	for _, source := range sources {
		found, err := crdstore.Read(command.Context(), source, options)
		if err != nil {
			return fmt.Errorf("nothing was imported: %w", err)
		}
		crds = append(crds, found...)
	}
	store := config.CRDStore(options.Tree)
	changes, err := crdstore.Save(options.Tree, store, crds)
	if err != nil {
		return fmt.Errorf("nothing was imported: %w", err)
	}
	var text strings.Builder
	count := map[crdstore.Outcome]int{}
	for _, change := range changes {
		count[change.Outcome]++
		fmt.Fprintf(&text, "%-9s  %s\n", change.Outcome, change.Name)
	}
	fmt.Fprintf(&text, "%s: %d added, %d updated, %d unchanged\n", store, count[crdstore.Added], count[crdstore.Updated], count[crdstore.Unchanged])
	_, err = io.WriteString(command.OutOrStdout(), text.String())
	return err
}
