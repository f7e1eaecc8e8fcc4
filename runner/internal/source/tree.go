// Package source is the one way to a run's input: a read-only tree of files, on the disk or anywhere else.
package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Tree gives files by their paths, which are absolute or count from its working directory. It is safe for concurrent use.
type Tree struct {
	files fs.FS
	// spelt is the working directory as the shell spells it, and working the same with links resolved.
	spelt, working string
	// named are the absolute paths that the user gave on the command line, and not a file of the repository.
	named []string

	// resolved remembers Real by absolute path.
	resolved sync.Map
	// encrypted holds the real paths of the files that Read has found to be so.
	encrypted sync.Map
	// roots remembers the root of the repository that holds each folder.
	roots parallel.Memo[string, string]
	// tracked and checkouts are keyed by the root of a repository.
	tracked   parallel.Memo[string, map[string]bool]
	checkouts parallel.Memo[string, *Git]
	// streams remembers what was read from each pipe, which an overlay of the tree may ask for again.
	streams *sync.Map
}

// Disk returns this machine's files, seen from the process's working directory. named are the paths that the user gave.
func Disk(named ...string) *Tree {
	working, _ := os.Getwd() // Without one, every relative path fails with an error of its own.
	return New(disk{}, working, named...)
}

// New returns the tree whose top is that of files, seen from the absolute path working.
func New(files fs.FS, working string, named ...string) *Tree {
	t := &Tree{files: files, spelt: working, streams: new(sync.Map)}
	t.working = t.Real(working)
	for _, path := range named {
		t.named = append(t.named, t.Abs(path))
	}
	return t
}

// Abs returns the clean, absolute form of path, without resolving its links.
func (t *Tree) Abs(path string) string {
	return Join(t.working, path)
}

// Join returns the clean form of a path that counts from folder, unless it is absolute.
func Join(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// nameInFS spells a path as fs.FS takes it.
func (t *Tree) nameInFS(path string) string {
	if name := strings.TrimPrefix(filepath.ToSlash(t.Abs(path)), "/"); name != "" {
		return name
	}
	return "."
}

// Name spells a path as reports do: with forward slashes, and relative to the working directory when it lies below it.
func (t *Tree) Name(path string) string {
	path = t.Abs(path)
	for _, folder := range []string{t.working, t.spelt} {
		if Within(path, folder) {
			return Below(path, folder)
		}
	}
	return filepath.ToSlash(path)
}

// maxLinks is how many links may lead one to another, as in Linux.
const maxLinks = 40

// Real returns the absolute path with links resolved, which is the same for every spelling of one file.
func (t *Tree) Real(path string) string {
	resolved, _ := t.resolve(t.Abs(path), new(maxLinks))
	return resolved
}

// resolve gives up, and leaves the rest of the path as it is, once it has followed linksLeft links.
func (t *Tree) resolve(path string, linksLeft *int) (resolved string, ok bool) {
	parent := filepath.Dir(path)
	if parent == path {
		return path, true
	}
	if known, found := t.resolved.Load(path); found {
		return known.(string), true
	}
	parent, ok = t.resolve(parent, linksLeft)
	resolved = filepath.Join(parent, filepath.Base(path))
	if target, err := fs.ReadLink(t.files, t.nameInFS(resolved)); ok && err == nil {
		if *linksLeft--; *linksLeft < 0 {
			return path, false
		}
		resolved = parent
		if filepath.IsAbs(target) {
			volume := filepath.VolumeName(target)
			resolved, target = volume+string(filepath.Separator), target[len(volume):]
		}
		// A step at a time, since ".." after a link leads up from where that link leads.
		for _, step := range segments(target) {
			if resolved, ok = t.resolve(filepath.Join(resolved, step), linksLeft); !ok {
				return path, false
			}
		}
	}
	if ok {
		t.resolved.Store(path, resolved)
	}
	return resolved, ok
}

// Stat describes what path leads to.
func (t *Tree) Stat(path string) (fs.FileInfo, error) {
	info, err := fs.Stat(t.files, t.nameInFS(path))
	return info, cause(err)
}

// IsFolder reports whether path leads to a folder.
func (t *Tree) IsFolder(path string) bool {
	info, err := t.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether anything is at path, even a broken link.
func (t *Tree) Exists(path string) bool {
	_, err := fs.Lstat(t.files, t.nameInFS(path))
	return err == nil
}

// List returns the entries of a folder, in order.
func (t *Tree) List(folder string) ([]fs.DirEntry, error) {
	if t.isOffLimits(folder) {
		return nil, errOffLimits
	}
	entries, err := fs.ReadDir(t.files, t.nameInFS(folder))
	return entries, cause(err)
}

// Sub returns a folder as a file system of its own.
func (t *Tree) Sub(folder string) fs.FS {
	return subfolder{tree: t, folder: folder}
}

type subfolder struct {
	tree   *Tree
	folder string
}

func (s subfolder) Open(name string) (fs.File, error) {
	path := filepath.Join(s.folder, name)
	if info, err := s.tree.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	if s.tree.isOffLimits(path) {
		return nil, errOffLimits
	}
	return s.tree.files.Open(s.tree.nameInFS(path))
}

// Stat spares opening the file, which blocks if it is a pipe.
func (s subfolder) Stat(name string) (fs.FileInfo, error) {
	return s.tree.Stat(filepath.Join(s.folder, name))
}

// Glob returns the absolute paths that match a pattern, in which ** crosses folders.
// The part of the pattern that exists as it is written is taken literally, since a checkout may lie in a folder such as "job [1]".
func (t *Tree) Glob(pattern string) ([]string, error) {
	pattern = t.Abs(pattern)
	folder := pattern
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := t.Stat(folder); err == nil {
			break
		}
	}
	if folder == pattern {
		return []string{pattern}, nil
	}
	matches, err := doublestar.Glob(t.Sub(folder), Below(pattern, folder))
	for i, match := range matches {
		matches[i] = filepath.Join(folder, match)
	}
	return matches, err
}

// Ancestors lists folder and the folders above it, up to the root of its git repository if it is in one.
func (t *Tree) Ancestors(folder string) (folders []string, inRepository bool) {
	for {
		folders = append(folders, folder)
		if t.Exists(filepath.Join(folder, ".git")) {
			return folders, true
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return folders, false
		}
		folder = parent
	}
}

// Repository returns the root of the git repository that holds a real folder, or "".
func (t *Tree) Repository(folder string) string {
	if folders, inRepository := t.Ancestors(folder); inRepository {
		return folders[len(folders)-1]
	}
	return ""
}

// Within reports whether the clean path is folder or lies below it.
func Within(path, folder string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && folder != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// Below returns the way from folder to a path Within it, with forward slashes.
func Below(path, folder string) string {
	if rest := strings.TrimPrefix(filepath.ToSlash(path[len(folder):]), "/"); rest != "" {
		return rest
	}
	return "."
}

// cause leaves out the operation and path that file errors carry, since whoever reports one names the file.
// An absence has the same words in any tree, or a finding that quotes them would seem to differ from the base's.
func cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return syscall.ENOENT
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
