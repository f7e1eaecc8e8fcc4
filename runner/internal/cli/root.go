// Package cli is the command line: one file per command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a run that was done and reported, but failed.
var errFindings = errors.New("findings at or above --fail-on")

// Run runs a command and returns the exit code.
func Run(args []string) int {
	pool := sandbox.NewPool()
	defer pool.Close()
	root := &cobra.Command{
		Use:   "runner",
		Short: "Check Kubernetes manifests offline: will they apply, and work together?",
		Example: `  runner test ./k8s
  runner fetch && runner test
  runner topology ./k8s --format html --output topology.html
  runner explain dangling-service`,
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: openTree,
	}
	root.PersistentFlags().String(rootFlag, "", "read and write nothing outside this `folder`, save what the command line names")
	stdout := &stream{file: os.Stdout}
	root.SetOut(stdout)
	root.AddCommand(
		testCommand(),
		fetchCommand(),
		topologyCommand(),
		renderCommand(),
		diffCommand(),
		fixCommand(),
		baselineCommand(),
		crdsCommand(),
		rulesCommand(),
		explainCommand(),
		verifyCommand(),
		exportCommand(),
		versionCommand(),
	)
	root.Version = versionText()
	root.SetVersionTemplate("{{.Version}}")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.SetArgs(args)
	err := root.ExecuteContext(context.WithValue(context.Background(), poolKey{}, pool))
	if stdout.failure != nil {
		err = stdout.failure
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		note(root, err.Error())
		return exitFailure
	}
}

// poolKey finds the run's sandbox in a command's context.
type poolKey struct{}

// loadOptions are those that hold for every command.
func loadOptions(command *cobra.Command) load.Options {
	pool, _ := command.Context().Value(poolKey{}).(*sandbox.Pool)
	tree := treeOf(command)
	return load.Options{Tree: tree, Sandbox: pool, Cache: cache.At(tree, cache.UsersFolder()), Stdin: command.InOrStdin(), KubernetesMinor: builtin.LatestMinor}
}

// note writes a diagnostic, which may quote a manifest.
func note(command *cobra.Command, text string) {
	command.PrintErrln("runner: " + inert.Lines(secret.Unquoted(text), "  | "))
}

// stream is standard output. It remembers a failed write, which several libraries that print reports do not tell of.
type stream struct {
	file    *os.File
	failure error
}

func (s *stream) Fd() uintptr { return s.file.Fd() }

func (s *stream) Write(data []byte) (int, error) {
	written, err := s.file.Write(data)
	s.failure = cmp.Or(s.failure, err)
	return written, err
}

func isTerminal(out io.Writer) bool {
	file, isFile := out.(interface{ Fd() uintptr })
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(out io.Writer) bool {
	return isTerminal(out) && os.Getenv("NO_COLOR") == ""
}
