package cache

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/atomicfile"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// abandonedAfter is the age at which unfinished content can only be that of a run that was killed.
const abandonedAfter = 24 * time.Hour

func (c *Cache) unfinished() string {
	return filepath.Join(c.folder, "unfinished")
}

// Prepare makes the cache ready to be written, and clears away what interrupted runs have left.
func (c *Cache) Prepare() error {
	if c == nil {
		return fmt.Errorf("there is no folder for the cache; name one in $%s", Variable)
	}
	// CI systems want a cache inside the checkout, where neither git nor a run may take it for the user's files.
	err := errors.Join(os.MkdirAll(c.unfinished(), 0o755), os.MkdirAll(c.content(), 0o755))
	if err == nil {
		err = atomicfile.Write(c.tree, filepath.Join(c.folder, ".gitignore"), []byte("*\n"))
	}
	if err != nil {
		return fmt.Errorf("cannot write the cache; name another folder in $%s: %w", Variable, err)
	}
	left, _ := os.ReadDir(c.unfinished()) // They only take up room.
	for _, each := range left {
		if info, err := each.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(c.unfinished(), each.Name()))
		}
	}
	return nil
}

// Record says what a remote led to. The entry's path must be one that the cache has given.
func (c *Cache) Record(remote manifest.Remote, entry Entry) error {
	entry.Remote = remote.String()
	if entry.Path != "" {
		entry.Path = source.Below(entry.Path, c.content())
	}
	data, _ := json.MarshalIndent(entry, "", "  ") // It holds only strings.
	return atomicfile.Write(c.tree, c.entryFile(remote), data)
}

// StoreFile keeps data under a base name.
func (c *Cache) StoreFile(name string, data []byte) (Entry, error) {
	entry := c.fileEntry(name, digestOf(data))
	return entry, atomicfile.Write(c.tree, entry.Path, data)
}

// StoredFile returns the file with a SHA-256 digest and base name, if it is there.
func (c *Cache) StoredFile(name, digest string) (entry Entry, found bool) {
	if len(digest) < idLength {
		return Entry{}, false
	}
	entry = c.fileEntry(name, digest)
	return entry, c.isSound(entry)
}

func (c *Cache) fileEntry(name, digest string) Entry {
	if name = filepath.Base(name); !filepath.IsLocal(name) || name == "." {
		name = "file"
	}
	return Entry{Path: filepath.Join(c.content(), digest[:idLength], name), Digest: digest}
}

// StoreFolder returns the real path of the folder with an id, such as a commit's. It calls fill only if that is not there yet.
func (c *Cache) StoreFolder(id string, fill func(*Folder) error) (string, error) {
	path := filepath.Join(c.content(), digestOf([]byte(id))[:idLength])
	if c.tree.IsFolder(path) {
		return path, nil
	}
	scratch, err := os.MkdirTemp(c.unfinished(), "")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := errors.Join(fillFolder(scratch, id, fill), os.Chmod(scratch, 0o755)); err != nil {
		return "", err
	}
	// Another run may have been quicker, with the same files.
	if err := os.Rename(scratch, path); err != nil && !c.tree.IsFolder(path) {
		return "", err
	}
	return path, nil
}
