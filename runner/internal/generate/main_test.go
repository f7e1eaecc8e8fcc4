package main

import (
	"io/fs"
	"os"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	repository := os.DirFS("../../..")
	for name, text := range want {
		if got, _ := fs.ReadFile(repository, name); string(got) != text {
			t.Errorf("%s is out of date: run `make generate`", name)
		}
	}
	pages, _ := fs.Glob(repository, reference+"/*")
	for _, name := range pages {
		if want[name] == "" {
			t.Errorf("%s is left over: run `make generate`", name)
		}
	}
}
