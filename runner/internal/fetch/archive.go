package fetch

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
)

// eachEntry visits the entries of a .tgz. It refuses one that leaves the archive's folder, and more than limit bytes in all.
func eachEntry(packed []byte, limit int64, visit func(header *tar.Header, content io.Reader) error) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return errors.New("it is no .tgz archive")
	}
	const headerSize = 512
	for entries, size := tar.NewReader(unzipped), int64(0); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("its archive is damaged: %w", err)
		}
		if size += headerSize + min(header.Size, limit); size > limit {
			return fmt.Errorf("unpacked, it is larger than the limit of %d MiB", limit>>20)
		}
		if err := cache.CheckName(header.Name); err != nil {
			return err
		}
		if header.Linkname != "" && (path.IsAbs(header.Linkname) || cache.CheckName(path.Join(path.Dir(header.Name), header.Linkname)) != nil) {
			return fmt.Errorf("its link %q leaves the archive's folder", header.Name)
		}
		if err := visit(header, entries); err != nil {
			return err
		}
	}
}

func checkArchive(packed []byte, limit int64) error {
	return eachEntry(packed, limit, func(*tar.Header, io.Reader) error { return nil })
}

// unpack writes an archive's files, each under the name that rename gives it.
func unpack(packed []byte, into *cache.Folder, rename func(string) string) error {
	return eachEntry(packed, cache.MaxFolderSize, func(header *tar.Header, content io.Reader) error {
		switch name := rename(path.Clean(header.Name)); header.Typeflag {
		case tar.TypeReg:
			return into.AddFile(name, content)
		case tar.TypeSymlink:
			return into.AddLink(name, header.Linkname)
		}
		return nil
	})
}
