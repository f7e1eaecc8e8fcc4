package history

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// files is the content of a commit, which is read as it is asked for.
type files struct {
	repository *Repository
	top        *entry
	// staged holds the entries of git's index, which was written at stagedAt.
	staged   map[string]*index.Entry
	stagedAt time.Time
}

func (r *Repository) files(tree plumbing.Hash) *files {
	f := &files{repository: r, staged: map[string]*index.Entry{}}
	var staged index.Index
	data, _ := r.Read(filepath.Join(r.Own, "index"))
	// Without an index that can be read, every file comes from the history.
	if info, err := r.tree.Stat(filepath.Join(r.Own, "index")); err == nil && index.NewDecoder(bytes.NewReader(data)).Decode(&staged) == nil {
		f.stagedAt = info.ModTime()
		for _, entry := range staged.Entries {
			f.staged[entry.Name] = entry
		}
	}
	f.top = f.newEntry(".", filemode.Dir, tree)
	return f
}

// entry is a file, link, folder or submodule. It is its own fs.FileInfo.
type entry struct {
	path     string
	mode     filemode.FileMode
	content  func() ([]byte, error)
	children func() (map[string]*entry, error)
}

func (f *files) newEntry(path string, mode filemode.FileMode, hash plumbing.Hash) *entry {
	made := &entry{path: path, mode: mode}
	made.content = sync.OnceValues(func() ([]byte, error) { return f.content(made, hash) })
	made.children = sync.OnceValues(func() (map[string]*entry, error) {
		switch {
		case mode == filemode.Submodule:
			return f.submodule(path, hash)
		case mode != filemode.Dir || hash.IsZero():
			return nil, nil
		}
		data, err := made.content()
		if err != nil {
			return nil, err
		}
		return f.parseFolder(path, data)
	})
	return made
}

func (f *files) onDisk(path string) string {
	return filepath.Join(f.repository.Root, filepath.FromSlash(path))
}

// content prefers the checkout's copy of a file that is unchanged. That is faster, is there in a partial
// clone, and has been through git's filters, such as those for line ends, git-crypt and LFS.
func (f *files) content(file *entry, hash plumbing.Hash) ([]byte, error) {
	tree := f.repository.tree
	if staged := f.staged[file.path]; staged != nil && staged.Hash == hash && file.Mode().IsRegular() && staged.ModifiedAt.Before(f.stagedAt) {
		if info, err := tree.Stat(f.onDisk(file.path)); err == nil && info.Size() == int64(staged.Size) && info.ModTime().Equal(staged.ModifiedAt) {
			return tree.Read(f.onDisk(file.path))
		}
	}
	_, data, err := f.repository.objects.read(hash)
	if !errors.Is(err, errNotFetched) {
		return data, err
	}
	if present, err := tree.Read(f.onDisk(file.path)); err == nil && plumbing.ComputeHash(plumbing.BlobObject, present) == hash {
		return present, nil
	}
	return nil, fmt.Errorf("this partial clone does not have it; run `git fetch origin %s`, or clone without --filter", hash)
}

// parseFolder reads a tree object, which has a mode, a space, a name, a zero byte and a hash for each entry.
func (f *files) parseFolder(folder string, data []byte) (map[string]*entry, error) {
	children := map[string]*entry{}
	for len(data) > 0 {
		var hash plumbing.Hash
		header, rest, _ := bytes.Cut(data, []byte{0})
		digits, name, _ := strings.Cut(string(header), " ")
		mode, err := filemode.New(digits)
		if err != nil || copy(hash[:], rest) < len(hash) || name == "." || !fs.ValidPath(strings.ToValidUTF8(name, "?")) || strings.Contains(name, "/") {
			return nil, errors.New("git's record of the folder is damaged")
		}
		data = rest[len(hash):]
		// What a sparse checkout leaves out is left out here too, or it would seem to have been deleted.
		if staged := f.staged[path.Join(folder, name)]; staged == nil || !staged.SkipWorktree || f.repository.tree.Exists(f.onDisk(staged.Name)) {
			children[name] = f.newEntry(path.Join(folder, name), mode, hash)
		}
	}
	return children, nil
}

// submodule lists the top folder of its commit. One that is not cloned is empty, as it is in the checkout.
func (f *files) submodule(path string, hash plumbing.Hash) (map[string]*entry, error) {
	if f.repository.tree.Repository(f.onDisk(path)) != f.onDisk(path) {
		return nil, nil
	}
	inner, err := Open(f.repository.tree, f.onDisk(path))
	if err != nil {
		return nil, err
	}
	f.repository.objects.closeAlso(inner.objects)
	found, err := inner.commit(hash)
	if err != nil {
		return nil, fmt.Errorf("the submodule's commit %.9s: %w; run `git fetch origin %s` in it", hash, err, hash)
	}
	return inner.files(found.tree).top.children()
}

func (f *files) find(path string) (*entry, error) {
	found := f.top
	for name := range strings.SplitSeq(path, "/") {
		if name == "." {
			continue
		}
		if found.Mode().IsRegular() {
			return nil, syscall.ENOTDIR
		}
		children, err := found.children()
		if err != nil {
			return nil, err
		}
		if found = children[name]; found == nil {
			return nil, syscall.ENOENT
		}
	}
	return found, nil
}

func (f *files) Lstat(path string) (fs.FileInfo, error) {
	found, err := f.find(path)
	if err != nil {
		return nil, err
	}
	return found, nil
}

func (f *files) ReadDir(path string) (entries []fs.DirEntry, err error) {
	found, err := f.find(path)
	if err != nil {
		return nil, err
	}
	if !found.IsDir() {
		return nil, syscall.ENOTDIR
	}
	children, err := found.children()
	for _, name := range slices.Sorted(maps.Keys(children)) {
		entries = append(entries, fs.FileInfoToDirEntry(children[name]))
	}
	return entries, err
}

func (f *files) ReadFile(path string) ([]byte, error) {
	return f.read(path, 0)
}

func (f *files) ReadLink(path string) (string, error) {
	target, err := f.read(path, fs.ModeSymlink)
	return string(target), err
}

func (f *files) read(path string, wanted fs.FileMode) ([]byte, error) {
	found, err := f.find(path)
	if err != nil {
		return nil, err
	}
	if found.Mode().Type() != wanted {
		return nil, fs.ErrInvalid
	}
	data, err := found.content()
	return bytes.Clone(data), err
}

func (e *entry) Name() string       { return path.Base(e.path) }
func (e *entry) IsDir() bool        { return e.Mode().IsDir() }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	mode, _ := e.mode.ToOSFileMode()
	return mode
}

// Size is zero for a file that cannot be read. Reading it says why.
func (e *entry) Size() int64 {
	data, _ := e.content()
	return int64(len(data))
}
