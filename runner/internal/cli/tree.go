package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const rootFlag = "root"

// treeKey finds the run's files in a command's context.
type treeKey struct{}

// openTree decides which files the command can reach. Every word of the command line counts as a path that the
// user named, so that no flag can be forgotten: one that is no path leads to nothing. The cache counts too.
func openTree(command *cobra.Command, args []string) (err error) {
	named := append(slices.Clone(args), cache.UsersFolder())
	command.Flags().Visit(func(flag *pflag.Flag) {
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			named = append(named, list.GetSlice()...)
		} else {
			named = append(named, flag.Value.String())
		}
	})
	tree := source.Disk(slices.DeleteFunc(named, func(word string) bool { return word == "" })...)
	if root := command.Flag(rootFlag); root.Changed {
		if tree, err = tree.Confine(root.Value.String()); err != nil {
			return fmt.Errorf("--root %s: %w", root.Value, err)
		}
	}
	command.SetContext(context.WithValue(command.Context(), treeKey{}, tree))
	return nil
}

func treeOf(command *cobra.Command) *source.Tree {
	tree, _ := command.Context().Value(treeKey{}).(*source.Tree)
	return tree
}
