package cache

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The limits on one repository or artifact, unpacked.
const (
	MaxFolderSize  = 1 << 30
	maxFolderFiles = 200_000
)

// ErrTooLarge is for a repository or artifact past the limits.
var ErrTooLarge = fmt.Errorf("unpacked, it passes the limit of %d MiB or %d files", MaxFolderSize>>20, maxFolderFiles)

// Folder takes the files of a repository or artifact. Nothing that is added to it can lead outside it.
type Folder struct {
	root  *os.Root
	size  int64
	count int
	links [][2]string
}

func fillFolder(scratch, id string, fill func(*Folder) error) error {
	root, err := os.OpenRoot(scratch)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	folder := &Folder{root: root}
	if err := fill(folder); err != nil {
		return err
	}
	folder.makeLinks()
	// A .git folder makes it a checkout of its own, so that .gitignore files above the cache do not apply to it.
	return errors.Join(root.Mkdir(".git", 0o755), root.WriteFile(".git/HEAD", []byte(id+"\n"), 0o644))
}

// CheckName refuses the name of an archive's entry if it leaves the archive's folder.
func CheckName(name string) error {
	if !filepath.IsLocal(filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))) {
		return fmt.Errorf("its entry %q leaves the archive's folder", name)
	}
	return nil
}

// admit makes the parents of an entry, unless it is one to leave out.
func (f *Folder) admit(name string) (wanted bool, err error) {
	if f.count++; f.count > maxFolderFiles {
		return false, ErrTooLarge
	}
	// Every file here is tracked, so an ignore file would hide what a deployer sees.
	if err := CheckName(name); err != nil || path.Base(name) == ".gitignore" || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
		return false, err
	}
	return true, f.root.MkdirAll(path.Dir(name), 0o755)
}

// AddFile writes a file.
func (f *Folder) AddFile(name string, content io.Reader) error {
	if wanted, err := f.admit(name); !wanted || err != nil {
		return err
	}
	file, err := f.root.Create(name)
	if err != nil {
		return err
	}
	written, err := io.Copy(file, io.LimitReader(content, MaxFolderSize-f.size+1))
	if f.size += written; f.size > MaxFolderSize {
		err = ErrTooLarge
	}
	return errors.Join(err, file.Close())
}

// AddFolder makes a folder, which may stay empty.
func (f *Folder) AddFolder(name string) error {
	if wanted, err := f.admit(name); !wanted || err != nil {
		return err
	}
	return f.root.MkdirAll(name, 0o755)
}

// AddLink makes a symbolic link, if it turns out to lead to something in the folder.
func (f *Folder) AddLink(name, target string) error {
	wanted, err := f.admit(name)
	if wanted {
		f.links = append(f.links, [2]string{name, target})
	}
	return err
}

// makeLinks comes after all files, so that none is written through a link.
func (f *Folder) makeLinks() {
	for _, link := range f.links {
		_ = f.root.Symlink(link[1], link[0]) // Where links cannot be made, what needs one is reported as missing.
	}
	for _, link := range f.links {
		if _, err := f.root.Stat(link[0]); err != nil {
			_ = f.root.Remove(link[0])
		}
	}
}
