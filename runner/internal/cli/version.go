package cli

import (
	"fmt"
	"runtime/debug"

	opa "github.com/open-policy-agent/opa/v1/version"
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
)

// release is set by `make dist`.
var release string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of the runner, OPA and Kubernetes",
		Example: "  runner version",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(command.OutOrStdout(), versionText())
			return err
		},
	}
}

func versionText() string {
	return fmt.Sprintf("Crosscheck %s\nOPA %s\nKubernetes 1.%d\n", ownVersion(), opa.Version, builtin.LatestMinor)
}

func ownVersion() string {
	if release != "" {
		return release
	}
	if build, found := debug.ReadBuildInfo(); found && build.Main.Version != "(devel)" && build.Main.Version != "" {
		return build.Main.Version
	}
	return "devel"
}
