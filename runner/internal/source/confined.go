package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

var errOutside = errors.New("it leads out of the folder that --root names")

// Confine returns as much of a tree on the disk as lies in a folder, or at the named paths outside it.
func (t *Tree) Confine(folder string) (*Tree, error) {
	files := confined{whole: t, folder: t.Real(folder)}
	var err error
	if files.root, err = os.OpenRoot(files.folder); err != nil {
		return nil, cause(err)
	}
	for _, named := range t.named {
		if !files.passesThrough(named) {
			files.allowed = append(files.allowed, t.Real(named))
		}
	}
	return New(files, t.spelt, t.named...), nil
}

// confined decides by real paths, and then opens through an os.Root, so that a link which is swapped meanwhile leads nowhere.
type confined struct {
	whole  *Tree
	root   *os.Root
	folder string
	// allowed holds the real paths of what was named outside the folder.
	allowed []string
}

// passesThrough reports whether path or one of its parents is in the folder, so that a link in the folder may redirect it.
func (c confined) passesThrough(path string) bool {
	for !Within(c.whole.Real(path), c.folder) {
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
	return true
}

// within does one thing to the path that name leads to, be that inside the folder or named outside it.
func within[Result any](c confined, name string, inside, outside func(string) (Result, error)) (none Result, err error) {
	path := onDisk(name)
	resolved := c.whole.Real(path)
	switch {
	case Within(resolved, c.folder):
		return inside(Below(resolved, c.folder))
	case c.passesThrough(path) || !slices.ContainsFunc(c.allowed, func(allowed string) bool { return Within(resolved, allowed) }):
		return none, errOutside
	}
	return outside(path)
}

func (c confined) Open(name string) (fs.File, error) {
	return within(c, name, c.root.Open, os.Open)
}

func (c confined) Stat(name string) (fs.FileInfo, error) {
	return within(c, name, c.root.Stat, os.Stat)
}

func (c confined) Lstat(name string) (fs.FileInfo, error) {
	path := onDisk(name)
	if parent := c.whole.Real(filepath.Dir(path)); Within(parent, c.folder) {
		return c.root.Lstat(filepath.Join(Below(parent, c.folder), filepath.Base(path)))
	}
	return within(c, name, c.root.Lstat, os.Lstat)
}

// ReadLink refuses a link that leads out of the folder, so that its target cannot be reached by its real path either.
func (c confined) ReadLink(name string) (string, error) {
	path := onDisk(name)
	if !Within(c.whole.Real(path), c.folder) && c.passesThrough(path) {
		return "", errOutside
	}
	return os.Readlink(path)
}
