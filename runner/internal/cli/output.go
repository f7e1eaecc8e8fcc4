package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/atomicfile"
	"github.com/crosscheck/crosscheck/runner/internal/report"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// standardOutput is the --output that means no file.
const standardOutput = "-"

// writeTo hands write standard output, or else puts all that it writes into the file at once,
// so that an interrupted run leaves no half report.
func writeTo(command *cobra.Command, file string, write func(io.Writer) error) error {
	switch {
	case file == "", file == standardOutput, isOpenAs(file, os.Stdout):
		return write(command.OutOrStdout())
	case isOpenAs(file, os.Stderr):
		return write(command.ErrOrStderr())
	}
	var buffer bytes.Buffer
	if err := write(&buffer); err != nil {
		return err
	}
	if err := atomicfile.Write(treeOf(command), file, buffer.Bytes()); err != nil {
		return fmt.Errorf("--output %s: %w", file, err)
	}
	return nil
}

// isOpenAs reports whether a path leads to what the stream writes to. Replacing that would lose what is there.
func isOpenAs(path string, stream *os.File) bool {
	named, namedErr := os.Stat(path)
	open, openErr := stream.Stat()
	return namedErr == nil && openErr == nil && os.SameFile(named, open)
}

// reportFlags say which reports go where.
type reportFlags struct {
	formats, outputs []string
	verbose          bool
}

func (f *reportFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVar(&f.formats, "format", []string{"text"}, "report `format`: "+strings.Join(report.FormatNames(), ", ")+"; repeatable")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "`file` for the report, or - for standard output; several pair up with the last formats")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every warning in full, each set and file with its reason, and each gap")
	complete(command, "format", cobra.FixedCompletions(report.FormatNames(), cobra.ShellCompDirectiveNoFileComp))
}

// pair gives each format its output, before any time is spent on the run.
func (f *reportFlags) pair(tree *source.Tree) error {
	for _, format := range f.formats {
		if err := oneOf(format, report.FormatNames()); err != nil {
			return fmt.Errorf("--format: %w", err)
		}
	}
	if len(f.outputs) > len(f.formats) {
		return errors.New("there are more --output files than formats")
	}
	f.outputs = slices.Concat(slices.Repeat([]string{standardOutput}, len(f.formats)-len(f.outputs)), f.outputs)
	places := slices.Clone(f.outputs)
	for i, file := range places {
		if file != standardOutput && !isOpenAs(file, os.Stdout) && !isOpenAs(file, os.Stderr) {
			places[i] = tree.Real(file)
		}
	}
	if slices.Sort(places); len(slices.Compact(places)) < len(f.outputs) {
		return errors.New("two formats would go to one place; give each but the first its own --output")
	}
	return nil
}

func (f *reportFlags) write(command *cobra.Command, result report.Report) error {
	result.Version, result.Verbose = ownVersion(), f.verbose
	for index, format := range f.formats {
		err := writeTo(command, f.outputs[index], func(out io.Writer) error {
			result.Colour = wantsColour(out)
			return report.Formats[format](out, result)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
