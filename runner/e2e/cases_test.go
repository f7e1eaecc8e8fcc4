package e2e_test

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// expectation is an expect.json; testdata/cases/README.md gives the format.
type expectation struct {
	Command      string
	Args         []string
	Exit         *int
	Want, Forbid []record
}

// record is a finding or an edge, or a matcher for one.
type record map[string]any

func TestCases(t *testing.T) {
	t.Parallel()
	expectations, err := filepath.Glob(filepath.Join(repoRoot, "testdata", "cases", "*", "expect.json"))
	if err != nil || len(expectations) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range expectations {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Parallel()
			runCase(t, file)
		})
	}
}

func runCase(t *testing.T, file string) {
	t.Helper()
	var expect expectation
	if err := json.Unmarshal([]byte(read(t, file)), &expect); err != nil {
		t.Fatal(err)
	}
	result := run(t, filepath.Dir(file), slices.Concat([]string{cmp.Or(expect.Command, "test"), "input", "--format", "json"}, expect.Args)...)
	if expect.Exit != nil {
		equal(t, result.exit, *expect.Exit)
		if *expect.Exit == 2 {
			return
		}
	}
	records := recordsOf(t, result)
	for _, matcher := range expect.Want {
		if !slices.ContainsFunc(records, matcher.matches) {
			t.Errorf("missing %v among %v", matcher, records)
		}
	}
	for _, matcher := range expect.Forbid {
		if index := slices.IndexFunc(records, matcher.matches); index >= 0 {
			t.Errorf("unwanted %v", records[index])
		}
	}
}

func recordsOf(t *testing.T, result outcome) []record {
	t.Helper()
	output := decode[struct {
		Findings []finding
		Nodes    []struct{ ID, Kind, Name string }
		Edges    []struct{ From, To, Relation string }
	}](t, result)
	var records []record
	for _, f := range output.Findings {
		records = append(records, record{
			"rule": f.Rule, "category": f.Category, "severity": f.Severity, "object": f.Object.String(),
			"path": f.Path, "file": f.Location.File, "line": float64(f.Location.Line), "text": f.Message,
		})
	}
	names := map[string]string{}
	for _, node := range output.Nodes {
		names[node.ID] = node.Kind + "/" + node.Name
	}
	for _, edge := range output.Edges {
		records = append(records, record{"from": names[edge.From], "to": names[edge.To], "relation": edge.Relation})
	}
	return records
}

func (matcher record) matches(actual record) bool {
	for key, want := range matcher {
		got, _ := actual[key].(string)
		part, _ := want.(string)
		if actual[key] != want && (key != "text" || !strings.Contains(got, part)) && (key != "file" || !strings.HasSuffix(got, "/"+part)) {
			return false
		}
	}
	return true
}
