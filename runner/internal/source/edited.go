package source

import (
	"bytes"
	"io/fs"
)

// With returns the tree with other content in some of its files, which are given by their real paths.
func (t *Tree) With(contents map[string][]byte) *Tree {
	if len(contents) == 0 {
		return t
	}
	return &Tree{files: edited{under: t, contents: contents}, spelt: t.spelt, working: t.working, named: t.named, streams: t.streams}
}

type edited struct {
	under    *Tree
	contents map[string][]byte
}

func (e edited) Open(name string) (fs.File, error) {
	data, isEdited := e.contents[e.under.Real(pathOf(name))]
	if !isEdited {
		return e.under.files.Open(name)
	}
	info, err := e.Stat(name)
	return &openFile{Reader: bytes.NewReader(data), info: info}, err
}

func (e edited) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(e.under.files, name) }
func (e edited) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(e.under.files, name) }
func (e edited) ReadLink(name string) (string, error)       { return fs.ReadLink(e.under.files, name) }
func (e edited) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(e.under.files, name) }
