package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// MaxFileSize is the most that is read from one file or stream.
const MaxFileSize = 256 << 20

// ErrTooLarge is for a file or stream past MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

var errIrregular = errors.New("it is not a regular file")

// Read returns the bytes of a regular file. It refuses pipes and devices, which may never end.
func (t *Tree) Read(path string) ([]byte, error) {
	if t.isOffLimits(path) {
		return nil, errOffLimits
	}
	data, err := t.readAnywhere(path)
	if bytes.HasPrefix(data, gitCryptHeader) {
		t.encrypted.Store(t.Real(path), true)
		return nil, nil
	}
	return data, err
}

var gitCryptHeader = []byte("\x00GITCRYPT\x00")

// IsEncrypted reports whether Read has found the file at a real path locked by git-crypt. It reads such a file as empty.
func (t *Tree) IsEncrypted(path string) bool {
	_, found := t.encrypted.Load(path)
	return found
}

// readAnywhere also reads files in .git. They may hold credentials, so never put their text in a message.
func (t *Tree) readAnywhere(path string) ([]byte, error) {
	info, err := t.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errIrregular
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	}
	data, err := fs.ReadFile(t.files, t.nameInFS(path))
	return data, cause(err)
}

// ReadNamed is Read, save that a path which the user gave may be a pipe, as with <(command).
func (t *Tree) ReadNamed(path string) ([]byte, error) {
	if info, err := t.Stat(path); err != nil || info.Mode().IsRegular() || !slices.Contains(t.named, t.Abs(path)) {
		return t.Read(path)
	}
	read, _ := t.streams.LoadOrStore(t.Abs(path), sync.OnceValues(func() ([]byte, error) {
		stream, err := t.files.Open(t.nameInFS(path))
		if err != nil {
			return nil, cause(err)
		}
		defer func() { _ = stream.Close() }()
		return ReadStream(stream)
	}))
	return read.(func() ([]byte, error))()
}

// ReadStream returns all of a stream, up to MaxFileSize.
func ReadStream(stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, ErrTooLarge
	}
	return data, cause(err)
}

// Unreadable reports that the file or folder with the given Name could not be read.
func Unreadable(name string, err error) manifest.Finding {
	remedy := "Make it readable, or leave it out with an ignored path in the config."
	if errors.Is(err, ErrTooLarge) {
		remedy = "Split it into smaller files."
	} else if errors.Is(err, errOutside) || errors.Is(err, errOffLimits) {
		remedy = "Put the file itself into the repository, or leave it out with an ignored path in the config."
	}
	return manifest.Finding{
		Rule:     parse.RuleUnreadable,
		Message:  "cannot be read: " + err.Error(),
		Remedy:   remedy,
		Location: manifest.Location{File: name},
	}
}
