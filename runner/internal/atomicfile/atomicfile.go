// Package atomicfile writes files that are never seen half done.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/moby/sys/atomicwriter"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// descriptor matches the names of files that the process already has open.
var descriptor = regexp.MustCompile(`^/dev/(stdout|stderr)$|^/(dev|proc/[^/]+)/fd/\d+$`)

// Write replaces the file if the tree allows that, and makes its folder if need be. A device, a pipe or an open file is added to.
func Write(tree *source.Tree, name string, data []byte) error {
	if err := tree.MayWrite(name); err != nil {
		return err
	}
	name = tree.Abs(name)
	if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || descriptor.MatchString(name)) {
		return appendTo(name, data)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return atomicwriter.WriteFile(name, data, 0o644)
}

func appendTo(name string, data []byte) error {
	stream, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = stream.Write(data)
	return errors.Join(err, stream.Close())
}
