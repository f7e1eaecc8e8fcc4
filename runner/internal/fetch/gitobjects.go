package fetch

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/memory"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
)

// gitObjects holds what a server has sent, up to a limit. Each object is known by the hash of its content, which verifies it.
type gitObjects struct {
	*memory.Storage
	size int64
}

func newGitObjects() *gitObjects {
	return &gitObjects{Storage: memory.NewStorage()}
}

func (g *gitObjects) SetEncodedObject(encoded plumbing.EncodedObject) (plumbing.Hash, error) {
	if g.size += encoded.Size(); g.size > cache.MaxFolderSize {
		return plumbing.ZeroHash, cache.ErrTooLarge
	}
	return g.Storage.SetEncodedObject(encoded)
}

// write adds the files of the commit whose hash starts with prefix.
func (g *gitObjects) write(prefix string, into *cache.Folder) error {
	for hash := range g.Commits {
		if !strings.HasPrefix(hash.String(), prefix) {
			continue
		}
		commit, err := object.GetCommit(g, hash)
		if err != nil {
			return err
		}
		tree, err := commit.Tree()
		if err != nil {
			return err
		}
		return g.writeTree(tree, into)
	}
	return fmt.Errorf("no branch or tag of it has the commit %s", prefix)
}

func (g *gitObjects) writeTree(tree *object.Tree, into *cache.Folder) error {
	walker := object.NewTreeWalker(tree, true, nil)
	defer walker.Close()
	for {
		name, entry, err := walker.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = g.writeEntry(name, entry, into)
		}
		if err != nil {
			return err
		}
	}
}

// writeEntry leaves a submodule an empty folder, as a plain clone does.
func (g *gitObjects) writeEntry(name string, entry object.TreeEntry, into *cache.Folder) error {
	if !entry.Mode.IsFile() {
		return into.AddFolder(name)
	}
	blob, err := object.GetBlob(g, entry.Hash)
	if err != nil {
		return err
	}
	content, err := blob.Reader()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if entry.Mode != filemode.Symlink {
		return into.AddFile(name, content)
	}
	target, err := io.ReadAll(content)
	return errors.Join(err, into.AddLink(name, string(target)))
}
