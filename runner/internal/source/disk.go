package source

import (
	"io/fs"
	"os"
	"path/filepath"
)

// disk is this machine's files. Unlike os.DirFS it spans volumes, and takes names that are not UTF-8.
type disk struct{}

func onDisk(name string) string {
	if filepath.VolumeName(name) != "" {
		return filepath.FromSlash(name)
	}
	return filepath.FromSlash("/" + name)
}

func (disk) Open(name string) (fs.File, error)          { return os.Open(onDisk(name)) }
func (disk) ReadFile(name string) ([]byte, error)       { return os.ReadFile(onDisk(name)) }
func (disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(onDisk(name)) }
func (disk) ReadLink(name string) (string, error)       { return os.Readlink(onDisk(name)) }
func (disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(onDisk(name)) }
func (disk) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(onDisk(name)) }
