package main

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

var repository = os.DirFS("../../../..")

func TestTablesAreCurrent(t *testing.T) {
	if got, _ := fs.ReadFile(repository, output); string(got) != tables() {
		t.Errorf("%s is out of date: run `make generate`", output)
	}
}

// In Rego, a misspelt name is a change that no version has.
func TestRulesAskOnlyForWhatTheTablesHave(t *testing.T) {
	first, unused := firstKept(), maps.Clone(history.RuleChanges)
	maps.Copy(first, history.RuleChanges)
	rules, _ := fs.Glob(repository, "policy/*/*/*.rego")
	libraries, _ := fs.Glob(repository, "lib/*/*.rego")
	question := regexp.MustCompile(`(?:versions\.has|error_since)\("([^"]+)"`)
	for _, name := range slices.Concat(rules, libraries) {
		text, err := fs.ReadFile(repository, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, asked := range question.FindAllStringSubmatch(string(text), -1) {
			if delete(unused, asked[1]); first[asked[1]] == 0 {
				t.Errorf("%s asks for %q, which has no version", name, asked[1])
			}
		}
	}
	for name := range unused {
		t.Errorf("no rule asks for %q", name)
	}
}
