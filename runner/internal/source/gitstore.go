package source

import (
	"io/fs"
)

// Read returns a file in .git, which Tree.Read refuses. It may hold credentials, so never put its text in a message.
func (g *Git) Read(path string) ([]byte, error) {
	return g.tree.readAnywhere(path)
}

// List returns the entries of one of git's own folders, or none.
func (g *Git) List(folder string) []fs.DirEntry {
	entries, _ := fs.ReadDir(g.tree.files, g.tree.nameInFS(folder))
	return entries
}

// Open is Read for a file that may be too large to hold.
func (g *Git) Open(path string) (fs.File, error) {
	if info, err := g.tree.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	file, err := g.tree.files.Open(g.tree.nameInFS(path))
	return file, cause(err)
}
