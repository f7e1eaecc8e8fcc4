// Package cache keeps what `runner fetch` has downloaded, so that other commands can read it offline.
//
//	v1/entries/KEY.json   what a remote led to, by a hash of the remote as the repository writes it
//	v1/content/ID/        a file under a hash of its bytes, or the files of a commit or an artifact
//
// Content appears whole by a rename and never changes, and an entry is written after its content.
// So runs can overlap, or be interrupted, without locks.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Variable is the environment variable that names the cache's folder.
const Variable = "CROSSCHECK_CACHE"

const (
	layout = "v1"
	// idLength is the number of hex digits that name content and entries.
	idLength = 32
)

// Cache is safe for concurrent use. A nil one is empty.
type Cache struct {
	// Hides, if set, picks the remotes to treat as not fetched.
	Hides func(manifest.Remote) bool

	tree *source.Tree
	// folder is the real path of this layout's folder.
	folder string
}

// Entry is what came of fetching a remote. It is empty for one that has not been fetched.
type Entry struct {
	// Remote is never read. It tells a person who opens the file what the entry is for.
	Remote string `json:"remote"`
	// Path is a real path. In the entry's file it is relative to the content folder.
	Path string `json:"path,omitempty"`
	// Version is what a range, tag or branch led to.
	Version string `json:"version,omitempty"`
	// Digest is the SHA-256 of a file that was downloaded by itself.
	Digest string `json:"digest,omitempty"`
	// Absent is set when the host answered that it has no such thing, and holds the message to show.
	Absent string `json:"absent,omitempty"`
	// Catalog is the address of the catalogue that a schema was looked up in.
	Catalog string `json:"catalog,omitempty"`
}

// UsersFolder returns the folder of the user's cache, or "" if there is no place for one.
func UsersFolder() string {
	if folder := os.Getenv(Variable); folder != "" {
		return folder
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "crosscheck")
}

// At returns the cache in a folder, which need not exist yet. Without a folder it is nil.
func At(tree *source.Tree, folder string) *Cache {
	if folder == "" {
		return nil
	}
	return &Cache{tree: tree, folder: tree.Real(filepath.Join(folder, layout))}
}

// Folder returns the real path of the folder that holds this version of the cache's layout.
func (c *Cache) Folder() string {
	return c.folder
}

func (c *Cache) content() string {
	return filepath.Join(c.folder, "content")
}

func (c *Cache) entryFile(remote manifest.Remote) string {
	key, _ := json.Marshal(remote) // It holds only strings.
	return filepath.Join(c.folder, "entries", digestOf(key)[:idLength]+".json")
}

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Find returns the entry of a remote. One that is damaged counts as not fetched, so that the next fetch mends it.
func (c *Cache) Find(remote manifest.Remote) (entry Entry) {
	if c == nil || remote.IsZero() || c.Hides != nil && c.Hides(remote) {
		return Entry{}
	}
	data, err := c.tree.Read(c.entryFile(remote))
	if err != nil || json.Unmarshal(data, &entry) != nil {
		return Entry{}
	}
	if entry.Absent != "" {
		entry.Path = ""
		return entry
	}
	if entry.Path = filepath.Join(c.content(), entry.Path); !c.Holds(entry.Path) || !c.isSound(entry) {
		return Entry{}
	}
	return entry
}

func (c *Cache) isSound(entry Entry) bool {
	if entry.Digest == "" {
		return c.tree.Exists(entry.Path)
	}
	data, err := c.tree.Read(entry.Path)
	return err == nil && digestOf(data) == entry.Digest
}

// Holds reports whether a path, or a file's name in reports, is that of something fetched.
func (c *Cache) Holds(path string) bool {
	return c.Top(path) != ""
}

// Top returns the real folder of the repository, artifact or file that holds a fetched path, and "" for any other path.
func (c *Cache) Top(path string) string {
	if c == nil || !strings.Contains(path, "content") {
		return ""
	}
	path, content := c.tree.Abs(path), c.content()
	if !source.Within(path, content) || path == content {
		return ""
	}
	id, _, _ := strings.Cut(source.Below(path, content), "/")
	return filepath.Join(content, id)
}

// Shorten takes the cache's own folders out of the paths in a message.
func (c *Cache) Shorten(message string) string {
	if c == nil || !strings.Contains(message, layout+"/content/") {
		return message
	}
	folders := regexp.QuoteMeta(filepath.ToSlash(c.content())) + "|" + regexp.QuoteMeta(c.tree.Name(c.content()))
	return regexp.MustCompile(`(`+folders+`)/[0-9a-f]+/([^/\s]+\.tgz/)?`).ReplaceAllString(message, "")
}
