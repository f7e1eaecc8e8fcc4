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

// Write replaces the file if the tree allows that, and keeps its mode. It makes the folder if need be. A device, a pipe or an open file is added to.
func Write(tree *source.Tree, name string, data []byte) error {
	if err := tree.MayWrite(name); err != nil {
		return err
	}
	name = tree.Abs(name)
	info, statErr := os.Stat(name)
	if statErr == nil && (!info.Mode().IsRegular() || descriptor.MatchString(name)) {
		return appendTo(name, data)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if statErr != nil {
		return atomicwriter.WriteFile(name, data, 0o644)
	}
	if err := atomicwriter.WriteFile(name, data, info.Mode().Perm()); err != nil {
		return err
	}
	keepOwner(name, info)
	return nil
}

func appendTo(name string, data []byte) error {
	stream, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = stream.Write(data)
	return errors.Join(err, stream.Close())
}
