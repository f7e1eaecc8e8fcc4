package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/fetch"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

type fetchFlags struct {
	inputFlags
	update  bool
	mirrors []string
	catalog string
}

func fetchCommand() *cobra.Command {
	var flags fetchFlags
	command := &cobra.Command{
		Use:   "fetch [PATH...|-]",
		Short: "Download the charts, bases and schemas that the manifests need, for checking offline",
		Long: `Download what the paths deploy but do not hold: charts, remote Kustomize bases, other git repositories, and the schemas of
custom resources. Other commands then read them from the cache, which is $CROSSCHECK_CACHE or else in your cache folder.

Exit 0: all was fetched. Exit 1: some was not, and the rest is kept. Exit 2: nothing could be tried.`,
		Example: `  runner fetch && runner test
  runner fetch --update
  runner fetch --mirror oci://ghcr.io/=oci://registry.example/ghcr/`,
		RunE: flags.run,
	}
	flags.register(command)
	command.Flags().BoolVar(&flags.update, "update", false, "ask again for what is in the cache, so that ranges and branches move on")
	command.Flags().StringArrayVar(&flags.mirrors, "mirror", nil, "replace a prefix of every address, as `FROM=TO`; repeatable")
	command.Flags().StringVar(&flags.catalog, "catalog", "", "`URL` of a catalogue of JSON Schemas (default "+fetch.DefaultCatalog+")")
	return command
}

func (f *fetchFlags) run(command *cobra.Command, paths []string) error {
	options, settings, err := f.options(command, paths)
	if err != nil {
		return err
	}
	// Other repositories share the cache, so one that is not trusted may not say what an address leads to.
	if command.Flag(rootFlag).Changed && len(settings.Mirrors)+len(settings.Catalog) > 0 {
		note(command, "under --root the config's mirrors and catalog are not used; pass --mirror and --catalog")
		settings.Mirrors, settings.Catalog = nil, ""
	}
	fromFlags, err := web.ParseMirrors(f.mirrors)
	fromConfig, configErr := web.ParseMirrors(settings.Mirrors)
	if err = cmp.Or(err, configErr); err != nil {
		return err
	}
	catalog := cmp.Or(f.catalog, settings.Catalog, fetch.DefaultCatalog)
	if !strings.HasPrefix(catalog, "https://") && !strings.HasPrefix(catalog, "http://") {
		return fmt.Errorf("the catalogue %q is no https URL", catalog)
	}
	survey, err := newSurvey(command, options)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	outcomes, err := fetch.Run(ctx, fetch.Options{
		Cache: options.Load.Cache, Mirrors: slices.Concat(fromFlags, fromConfig), Catalog: catalog, Update: f.update, Survey: survey.lacking,
		Done: func(outcome fetch.Outcome, done, total int) {
			command.PrintErrf("[%d/%d] %s\n", done, total, inert.Text(describeOutcome(outcome)))
		},
	})
	if ctx.Err() != nil {
		note(command, "interrupted; what has been fetched is kept")
		return errFindings
	} else if err != nil {
		return err
	}
	return survey.summarise(command.OutOrStdout(), outcomes)
}

// survey reads the paths anew for each round of fetching.
type survey struct {
	options check.Options
	stdin   string
	last    *check.Result
}

func newSurvey(command *cobra.Command, options check.Options) (*survey, error) {
	s := &survey{options: options}
	if s.options.LoadOnly = true; !slices.Contains(options.Load.Paths, "-") {
		return s, nil
	}
	data, err := source.ReadStream(command.InOrStdin())
	s.stdin = string(data)
	return s, err
}

func (s *survey) lacking(ctx context.Context) (remotes []manifest.Remote, err error) {
	s.options.Load.Stdin = strings.NewReader(s.stdin)
	if s.last, err = check.Run(ctx, s.options); err != nil {
		return nil, err
	}
	if s.last.CountFiles().Checked+len(s.last.Findings) == 0 {
		return nil, fmt.Errorf("no Kubernetes manifest found in %s", strings.Join(s.options.Load.Paths, ", "))
	}
	return s.last.Wanted, nil
}

func describeOutcome(outcome fetch.Outcome) string {
	what := string(outcome.Remote.Kind) + " " + outcome.Remote.String()
	switch version := outcome.Entry.Version; {
	case outcome.Err != nil:
		return fmt.Sprintf("failed   %s: %v", what, outcome.Err)
	case outcome.Entry.Absent != "":
		return fmt.Sprintf("skipped  %s: %s", what, outcome.Entry.Absent)
	case version != "" && !strings.HasSuffix(what, " "+version):
		return fmt.Sprintf("fetched  %s (%s)", what, version)
	}
	return "fetched  " + what
}

func (s *survey) summarise(out io.Writer, outcomes []fetch.Outcome) error {
	fetched, failed := 0, 0
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			failed++
		} else if outcome.Entry.Absent == "" {
			fetched++
		}
	}
	text := fmt.Sprintf("%d fetched, %d failed. The cache is %s.\n", fetched, failed, s.options.Load.Cache.Folder())
	if len(outcomes) == 0 {
		text = "Nothing to fetch. --update asks again for what is in the cache.\n"
	}
	if left := slices.DeleteFunc(s.last.Gaps, func(gap manifest.Gap) bool { return len(gap.Wants) > 0 }); len(left) > 0 {
		text += fmt.Sprintf("Gaps that no download closes: %d. `runner test --verbose` lists them.\n", len(left))
	}
	if _, err := io.WriteString(out, text); err != nil || failed == 0 {
		return err
	}
	return errFindings
}
