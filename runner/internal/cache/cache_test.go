package cache_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func prepared(t *testing.T) *cache.Cache {
	t.Helper()
	c := cache.At(source.Disk(), t.TempDir())
	must(t, c.Prepare())
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsFoundUntilItIsChanged(t *testing.T) {
	c, remote := prepared(t), manifest.Remote{Kind: manifest.RemoteFile, URL: "https://files.example/a.yaml"}
	stored, err := c.StoreFile("../a.yaml", []byte("a: b"))
	must(t, errors.Join(err, c.Record(remote, stored)))
	if got := c.Find(remote).Path; got != stored.Path || got != filepath.Join(c.Top(got), "a.yaml") {
		t.Errorf("found %q, stored %q", got, stored.Path)
	}
	if got := c.Shorten("cannot read " + stored.Path); got != "cannot read a.yaml" {
		t.Errorf("shortened to %q", got)
	}
	must(t, os.WriteFile(stored.Path, []byte("a: c"), 0o644))
	if got := c.Find(remote); got != (cache.Entry{}) {
		t.Errorf("found %+v after a change", got)
	}
}

func TestAFolderKeepsOnlyItsOwnFiles(t *testing.T) {
	folder, err := prepared(t).StoreFolder("commit", func(into *cache.Folder) error {
		return errors.Join(
			into.AddFile("k8s/a.yaml", strings.NewReader("a")), into.AddLink("inside", "k8s/a.yaml"), into.AddLink("outside", ".."),
			into.AddFile("k8s/.gitignore", strings.NewReader("*")), into.AddFile(".GIT/config", strings.NewReader("")),
		)
	})
	must(t, err)
	var got []string
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		got = append(got, name)
		return err
	}))
	if want := []string{".", ".git", ".git/HEAD", "inside", "k8s", "k8s/a.yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFolderIsFilledOnceAndOnlyWhole(t *testing.T) {
	c, fills := prepared(t), 0
	store := func(name string) error {
		_, err := c.StoreFolder("commit", func(into *cache.Folder) error {
			fills++
			return into.AddFile(name, strings.NewReader(""))
		})
		return err
	}
	if err := store("../a.yaml"); err == nil || !strings.Contains(err.Error(), "leaves the archive's folder") {
		t.Errorf("got %v", err)
	}
	must(t, errors.Join(store("a.yaml"), store("a.yaml")))
	if fills != 2 {
		t.Errorf("filled %d times, want once in vain and once for good", fills)
	}
}
