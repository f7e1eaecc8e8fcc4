package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/relations"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
	"github.com/crosscheck/crosscheck/runner/internal/topology/draw"
)

type topologyFlags struct {
	inputFlags
	from, format, output string
}

func topologyCommand() *cobra.Command {
	var flags topologyFlags
	command := &cobra.Command{
		Use:   "topology [PATH...|-]",
		Short: "Draw what refers to what",
		Long: `Draw the objects in files, folders or standard input (-), and the relations between them.

Exit 0: drawn. Exit 1: drawn, but some input could not be read. Exit 2: the run could not be done.`,
		Example: `  runner topology ./k8s
  runner topology ./k8s --format html --output topology.html
  runner topology ./k8s --from Deployment/cart --format mermaid
  kubectl get all,ingress,configmap -o yaml | runner topology - --rules team.cue`,
		RunE: flags.run,
	}
	flags.register(command)
	choiceFlag(command, &flags.format, "format", "output format", draw.Names()...)
	command.Flags().StringVar(&flags.from, "from", "", "keep what `KIND/NAME` or KIND/NAMESPACE/NAME leads to, and what leads to it")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "`file` to write, or - for standard output")
	return command
}

func (f *topologyFlags) run(command *cobra.Command, paths []string) error {
	options, _, err := f.options(command, paths)
	if err != nil {
		return err
	}
	var from *topology.Query
	if command.Flags().Changed("from") {
		if from, err = topology.ParseQuery(f.from); err != nil {
			return fmt.Errorf("--from: %w", err)
		}
	}
	format := draw.Named(f.format)
	options.LoadOnly = !format.ShowsFindings
	result, err := runCheck(command, options)
	if err != nil {
		return err
	}
	picture := draw.Picture{Title: titleOf(options.Load.Paths), Findings: result.Findings, Unread: unread(result.Findings), Gaps: result.Gaps}
	var related analyze.Result
	if picture.Graph, related, err = relations.Graph(command.Context(), result.Sets, options.Setup, from); err != nil {
		return err
	}
	for _, stopped := range related.Findings {
		if !slices.ContainsFunc(picture.Unread, func(known manifest.Finding) bool { return known.Location == stopped.Location }) {
			picture.Unread = append(picture.Unread, stopped)
		}
	}
	for _, finding := range picture.Unread {
		note(command, fmt.Sprintf("%s: not drawn: %s", finding.Location, finding.Message))
	}
	for _, text := range related.Notes {
		note(command, text)
	}
	if from != nil {
		if picture.Graph, err = picture.Around(from); err != nil {
			return fmt.Errorf("--from: %w", err)
		}
	}
	err = writeTo(command, f.output, func(out io.Writer) error {
		picture.Colour = wantsColour(out)
		return format.Write(out, picture)
	})
	if err == nil && len(picture.Unread) > 0 {
		return errFindings
	}
	return err
}

// unread picks the errors that kept something from becoming an object.
func unread(findings []manifest.Finding) []manifest.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(finding manifest.Finding) bool {
		return !finding.StopsLoading() || finding.Object != nil || finding.Severity != manifest.Error
	})
}

// titleOf names the input without the folders above the working directory, since the page gets passed around.
func titleOf(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.ToSlash(filepath.Clean(path))
		if path == "-" {
			names[i] = "standard input"
		} else if absolute, err := filepath.Abs(path); err == nil && (names[i] == "." || !filepath.IsLocal(path)) {
			names[i] = filepath.Base(absolute)
		}
	}
	return strings.Join(names, ", ")
}
