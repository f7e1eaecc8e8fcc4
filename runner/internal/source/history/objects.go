package history

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// errNotFetched is for an object that a shallow or partial clone has left out.
var errNotFetched = errors.New("this clone does not have it")

// store holds a repository's objects, loose and packed.
type store struct {
	tree *source.Tree
	git  *source.Git
	// folders are its own, and those that it shares with other clones.
	folders []string

	// A pack has one position in its file.
	mutex sync.Mutex
	packs []*packfile.Packfile
	// inner are the stores of its submodules.
	inner []*store
}

// add opens a folder of objects, and those that it names as alternates.
func (s *store) add(folder string) error {
	if folder = s.tree.Real(folder); slices.Contains(s.folders, folder) {
		return nil
	}
	s.folders = append(s.folders, folder)
	for _, entry := range s.git.List(filepath.Join(folder, "pack")) {
		if name, isIndex := strings.CutSuffix(entry.Name(), ".idx"); isIndex {
			if err := s.addPack(filepath.Join(folder, "pack", name)); err != nil {
				return fmt.Errorf("%s: %w", s.tree.Name(filepath.Join(folder, "pack", entry.Name())), err)
			}
		}
	}
	alternates, _ := s.git.Read(filepath.Join(folder, "info", "alternates"))
	for line := range strings.Lines(string(alternates)) {
		if line = strings.TrimSpace(line); !filepath.IsAbs(line) {
			line = filepath.Join(folder, line)
		}
		if err := s.add(line); err != nil {
			return err
		}
	}
	return nil
}

func (s *store) addPack(name string) error {
	if !s.tree.Exists(name + ".pack") {
		return nil // A fetch may be writing it.
	}
	listing, err := s.git.Open(name + ".idx")
	if err != nil {
		return err
	}
	defer func() { _ = listing.Close() }()
	index := idxfile.NewMemoryIndex()
	if err := idxfile.NewDecoder(listing).Decode(index); err != nil {
		return err
	}
	file, err := s.git.Open(name + ".pack")
	if err != nil {
		return err
	}
	content, canSeek := file.(io.ReadSeekCloser)
	if !canSeek {
		return errors.Join(errors.New("its pack cannot be read in parts"), file.Close())
	}
	s.packs = append(s.packs, packfile.NewPackfile(index, nil, packContent{content: content}, 0))
	return nil
}

// packContent has the methods of billy.File that reading a pack takes.
type packContent struct {
	billy.File
	content io.ReadSeekCloser
}

func (p packContent) Read(into []byte) (int, error)          { return p.content.Read(into) }
func (p packContent) Seek(to int64, from int) (int64, error) { return p.content.Seek(to, from) }
func (p packContent) Close() error                           { return p.content.Close() }

func (s *store) closeAlso(inner *store) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.inner = append(s.inner, inner)
}

func (s *store) close() {
	for _, inner := range s.inner {
		inner.close()
	}
	for _, pack := range s.packs {
		_ = pack.Close() // Nothing was written.
	}
}

// read returns an object's type and content.
func (s *store) read(hash plumbing.Hash) (plumbing.ObjectType, []byte, error) {
	if kind, data, err := s.readPacked(hash); !errors.Is(err, errNotFetched) {
		return kind, data, err
	}
	for _, folder := range s.folders {
		packed, err := s.git.Read(filepath.Join(folder, hash.String()[:2], hash.String()[2:]))
		if err != nil {
			continue
		}
		loose, err := objfile.NewReader(bytes.NewReader(packed))
		if err != nil {
			return 0, nil, err
		}
		kind, _, err := loose.Header()
		if err != nil {
			return 0, nil, err
		}
		data, err := source.ReadStream(loose)
		return kind, data, errors.Join(err, loose.Close())
	}
	return 0, nil, errNotFetched
}

func (s *store) readPacked(hash plumbing.Hash) (plumbing.ObjectType, []byte, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, pack := range s.packs {
		offset, err := pack.FindOffset(hash)
		if err != nil {
			continue
		}
		if size, _ := pack.GetSizeByOffset(offset); size > source.MaxFileSize {
			return 0, nil, fmt.Errorf("it is larger than the limit of %d MiB", source.MaxFileSize>>20)
		}
		object, err := pack.Get(hash)
		if err != nil {
			return 0, nil, err
		}
		content, err := object.Reader()
		if err != nil {
			return 0, nil, err
		}
		data, err := source.ReadStream(content)
		return object.Type(), data, errors.Join(err, content.Close())
	}
	return 0, nil, errNotFetched
}

// startingWith lists the objects whose names start with a prefix of at least two hexadecimal digits.
func (s *store) startingWith(prefix string) (hashes []plumbing.Hash) {
	consider := func(hash plumbing.Hash) {
		if strings.HasPrefix(hash.String(), prefix) && !slices.Contains(hashes, hash) {
			hashes = append(hashes, hash)
		}
	}
	for _, folder := range s.folders {
		for _, entry := range s.git.List(filepath.Join(folder, prefix[:2])) {
			consider(plumbing.NewHash(prefix[:2] + entry.Name()))
		}
	}
	for _, pack := range s.packs {
		entries, err := pack.Entries()
		for err == nil {
			var entry *idxfile.Entry
			if entry, err = entries.Next(); err == nil {
				consider(entry.Hash)
			}
		}
	}
	return hashes
}
