// Dist builds the release archives and their checksums: go run ./tools/dist VERSION [OS/ARCH...]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

const (
	outputFolder    = "dist"
	releaseVariable = "github.com/crosscheck/crosscheck/runner/internal/cli.release"
)

var allPlatforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// fixedTime keeps archives of one commit identical. It is the earliest that zip can hold.
var fixedTime = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: dist VERSION [OS/ARCH...]")
	}
	platforms := os.Args[2:]
	if len(platforms) == 0 {
		platforms = allPlatforms
	}
	if err := release(os.Args[1], platforms); err != nil {
		log.Fatal(err)
	}
}

func release(version string, platforms []string) error {
	if err := errors.Join(os.RemoveAll(outputFolder), os.MkdirAll(outputFolder, 0o755)); err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range platforms {
		system, architecture, _ := strings.Cut(platform, "/")
		program, extension, pack := "runner", "tar.gz", packTar
		if system == "windows" {
			program, extension, pack = "runner.exe", "zip", packZip
		}
		contents, err := build(version, system, architecture, program)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		name := fmt.Sprintf("crosscheck_%s_%s_%s.%s", version, system, architecture, extension)
		var archive bytes.Buffer
		if err := errors.Join(pack(&archive, contents), os.WriteFile(filepath.Join(outputFolder, name), archive.Bytes(), 0o644)); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		log.Println(name)
	}
	return os.WriteFile(filepath.Join(outputFolder, "checksums.txt"), checksums, 0o644)
}

// build returns the files of one archive.
func build(version, system, architecture, program string) (fstest.MapFS, error) {
	path := filepath.Join(outputFolder, program)
	command := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X "+releaseVariable+"="+version, "-o", path, "./runner")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	contents := fstest.MapFS{}
	for file, mode := range map[string]os.FileMode{path: 0o755, "LICENSE": 0o644, "README.md": 0o644} {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		contents[filepath.Base(file)] = &fstest.MapFile{Data: data, Mode: mode, ModTime: fixedTime}
	}
	return contents, os.Remove(path)
}

func packTar(out *bytes.Buffer, contents fstest.MapFS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(contents), archive.Close(), compressed.Close())
}

func packZip(out *bytes.Buffer, contents fstest.MapFS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(contents), archive.Close())
}
