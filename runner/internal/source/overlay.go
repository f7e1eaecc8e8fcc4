package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Layer is another state of a folder, such as a git revision. Its paths count from that folder,
// have forward slashes, and lead through no link.
type Layer interface {
	Lstat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	ReadFile(path string) ([]byte, error)
	ReadLink(path string) (string, error)
}

// Layer returns the files at a real path as a Layer.
func (t *Tree) Layer(path string) Layer {
	return folderLayer{tree: t, folder: path}
}

type folderLayer struct {
	tree   *Tree
	folder string
}

func (l folderLayer) name(path string) string {
	return l.tree.nameInFS(filepath.Join(l.folder, path))
}

func (l folderLayer) Lstat(path string) (fs.FileInfo, error) {
	return fs.Lstat(l.tree.files, l.name(path))
}

func (l folderLayer) ReadDir(path string) ([]fs.DirEntry, error) {
	return fs.ReadDir(l.tree.files, l.name(path))
}

func (l folderLayer) ReadFile(path string) ([]byte, error) {
	return fs.ReadFile(l.tree.files, l.name(path))
}

func (l folderLayer) ReadLink(path string) (string, error) {
	return fs.ReadLink(l.tree.files, l.name(path))
}

// Overlay returns a tree in which layer takes the place of a real folder, so that its files go by the same names as those
// that they stand for. What layer lacks is absent, except for .git and for the real paths that borrows picks.
func (t *Tree) Overlay(folder string, layer Layer, borrows func(path string) bool) *Tree {
	files := &overlay{under: t, folder: folder, layer: layer, borrows: borrows}
	files.tree = &Tree{files: files, spelt: t.spelt, working: t.working, named: t.named, streams: t.streams}
	return files.tree
}

type overlay struct {
	under, tree *Tree
	folder      string
	layer       Layer
	borrows     func(path string) bool
}

var errLinkNotFollowed = errors.New("the link is a loop, or leads out of the base")

func pathOf(name string) string {
	if filepath.VolumeName(name) == "" {
		name = "/" + name
	}
	return filepath.Clean(name)
}

// holder returns the layer that has a path which leads through no link, and the path's name there.
func (o *overlay) holder(path string) (layer Layer, name string, isUnder bool) {
	if Within(path, o.folder) && !strings.Contains(filepath.ToSlash(path[len(o.folder):])+"/", "/.git/") {
		name = Below(path, o.folder)
		if _, err := o.layer.Lstat(name); err == nil || !o.isBorrowed(path) {
			return o.layer, name, false
		}
	}
	return o.under.Layer(path), ".", true
}

// isBorrowed also holds for a folder that has something borrowed in it.
func (o *overlay) isBorrowed(path string) bool {
	info, err := o.under.Layer(path).Lstat(".")
	if err != nil || o.borrows(path) {
		return err == nil
	}
	if !info.IsDir() {
		return false
	}
	entries, _ := o.under.List(path)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return o.isBorrowed(child(path, entry.Name())) })
}

func (o *overlay) Lstat(name string) (fs.FileInfo, error) {
	path := pathOf(name)
	layer, name, _ := o.holder(filepath.Join(o.tree.Real(filepath.Dir(path)), filepath.Base(path)))
	return layer.Lstat(name)
}

// ReadLink is asked by Tree.Real, which has resolved the folder. A link leads out of the layer only if the same link is there today.
func (o *overlay) ReadLink(name string) (string, error) {
	path := pathOf(name)
	layer, inLayer, isUnder := o.holder(path)
	target, err := layer.ReadLink(inLayer)
	if err != nil || isUnder {
		return target, err
	}
	// A step up after a step down may start from wherever another link leads.
	staysInside := !filepath.IsAbs(target) && !strings.Contains(strings.TrimLeft(target, "./"), "..") && Within(filepath.Join(filepath.Dir(path), target), o.folder)
	if today, _ := fs.ReadLink(o.under.files, name); !staysInside && target != today {
		return "", errLinkNotFollowed
	}
	return target, nil
}

func (o *overlay) Stat(name string) (fs.FileInfo, error) {
	if !Within(pathOf(name), o.folder) && !Within(o.tree.Real(pathOf(name)), o.folder) {
		// Only the system can follow such links as those of /dev/fd.
		return fs.Stat(o.under.files, name)
	}
	layer, name, _ := o.holder(o.tree.Real(pathOf(name)))
	info, err := layer.Lstat(name)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return nil, errLinkNotFollowed
	}
	return info, err
}

func (o *overlay) ReadFile(name string) ([]byte, error) {
	layer, name, _ := o.holder(o.tree.Real(pathOf(name)))
	return layer.ReadFile(name)
}

func (o *overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	path := o.tree.Real(pathOf(name))
	layer, name, isUnder := o.holder(path)
	entries, err := layer.ReadDir(name)
	if err != nil || !Within(path, o.folder) {
		return entries, err
	}
	if isUnder {
		entries = nil
	}
	listed := map[string]bool{}
	for _, entry := range entries {
		listed[entry.Name()] = true
	}
	present, _ := o.under.List(path)
	for _, entry := range present {
		if listed[entry.Name()] {
			continue
		}
		if _, _, isBorrowed := o.holder(child(path, entry.Name())); isBorrowed {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (o *overlay) Open(name string) (fs.File, error) {
	info, err := o.Stat(name)
	if err != nil {
		return nil, err
	}
	opened := &openFile{info: info}
	var data []byte
	switch {
	case info.IsDir():
		opened.entries, err = o.ReadDir(name)
	case info.Mode().IsRegular():
		data, err = o.tree.Read(pathOf(name))
	default:
		return o.under.files.Open(name)
	}
	opened.Reader = bytes.NewReader(data)
	return opened, err
}

// openFile is a file or folder that has been read whole.
type openFile struct {
	*bytes.Reader
	info    fs.FileInfo
	entries []fs.DirEntry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFile) Close() error               { return nil }

func (f *openFile) ReadDir(count int) (entries []fs.DirEntry, err error) {
	if count > 0 && len(f.entries) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.entries) {
		count = len(f.entries)
	}
	entries, f.entries = f.entries[:count], f.entries[count:]
	return entries, nil
}
