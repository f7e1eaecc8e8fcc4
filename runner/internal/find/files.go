package find

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// MaxFileSize is the most that is read from one file or stream.
const MaxFileSize = 256 << 20

var (
	errTooLarge  = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)
	errIrregular = errors.New("it is not a regular file")
)

// Read returns the bytes of a regular file. It refuses pipes and devices, which may never end.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errIrregular
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}

// ReadStream returns all of a stream, up to MaxFileSize.
func ReadStream(stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	return data, err
}

// ReadNamed is Read for a path that the user gave, which may be a pipe, as with <(command).
func ReadNamed(path string) ([]byte, error) {
	data, err := Read(path)
	if !errors.Is(err, errIrregular) {
		return data, err
	}
	stream, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	return ReadStream(stream)
}

// Unreadable reports that the file or folder with the given Name could not be read.
func Unreadable(name string, err error) manifest.Finding {
	remedy := "Make it readable, or leave it out with an ignored path in the config."
	if errors.Is(err, errTooLarge) {
		remedy = "Split it into smaller files."
	}
	return manifest.Finding{
		Rule:     "unreadable-input",
		Message:  "cannot be read: " + Cause(err).Error(),
		Remedy:   remedy,
		Location: manifest.Location{File: name},
	}
}

// Cause leaves out the operation and path that file errors carry.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Name spells a path as reports do: with forward slashes, and relative to the working directory when it lies below it.
func Name(path string) string {
	return workingDirectory().name(path)
}

// Real returns the absolute path with links resolved, which is the same for every spelling of one file.
func Real(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Within reports whether the clean, absolute path is folder or lies below it.
func Within(path, folder string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// Ancestors lists folder and the folders above it, up to the root of its git repository if it is in one.
func Ancestors(folder string) (folders []string, inRepository bool) {
	for {
		folders = append(folders, folder)
		if Exists(filepath.Join(folder, ".git")) {
			return folders, true
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return folders, false
		}
		folder = parent
	}
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether anything is at path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// base is the working directory, as the shell spells it and with links resolved.
type base struct{ spelt, resolved string }

func workingDirectory() base {
	spelt, _ := filepath.Abs(".")
	return base{spelt: spelt, resolved: Real(spelt)}
}

func (b base) name(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(b.resolved, path)
	}
	for _, folder := range []string{b.resolved, b.spelt} {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}
