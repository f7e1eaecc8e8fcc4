package engine_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/tools/fleet"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

func TestMain(m *testing.M) {
	// The interpreter makes so much garbage that this saves a third of the time.
	debug.SetGCPercent(600)
	dt.Main(m)
}

const testdata = "../../../testdata"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// allRules turns every rule on, with the parameters that its examples assume.
func allRules() *catalog.Catalog {
	rules := must(catalog.BuiltIn())
	for _, rule := range rules.All() {
		if rule.Enabled = true; rule.Base == "" {
			maps.Copy(rule.Params, rule.ExampleParams)
		}
	}
	return rules
}

func newEngine(rules *catalog.Catalog) *engine.Engine {
	return must(engine.New(rules, engine.Options{Settings: catalog.Settings{
		KubernetesMinor: builtin.LatestMinor, Workloads: must(catalog.BuiltInWorkloads()), External: []catalog.External{{Kind: "Secret", Name: "db-*"}},
	}}))
}

func setOf(name, text string) *manifest.Set {
	set := &manifest.Set{Name: name}
	for _, object := range parse.Manifests(name, []byte(text)).Objects {
		if set.Objects = append(set.Objects, object); object.Namespace == "" {
			object.Namespace = "default"
		}
	}
	return set
}

func examples() (sets []*manifest.Set) {
	for _, rule := range allRules().All() {
		sets = append(sets, setOf(rule.ID+"/bad", rule.Example("bad")), setOf(rule.ID+"/good", rule.Example("good")))
	}
	return sets
}

func cases(t *testing.T) (sets []*manifest.Set) {
	// A tree of the whole disk would look into .git, and Go could then never reuse this test's result.
	files := os.DirFS(testdata)
	for _, input := range must(fs.Glob(files, "cases/*/input")) {
		options := dt.Files{}.Options(input)
		options.Tree = source.New(files, "/")
		// Some cases are of input that stops a run.
		if loaded, err := load.Run(t.Context(), options); err == nil {
			sets = append(sets, loaded.Sets...)
		}
	}
	return sets
}

func recorded() (sets []*manifest.Set) {
	for _, file := range must(verdicts.Files(testdata + "/verdicts")) {
		for some := range slices.Chunk(must(verdicts.Read(file)), 20) {
			var text []byte
			for _, each := range some {
				text = append(text, must(json.Marshal(each.Object))...)
			}
			sets = append(sets, setOf(some[0].ID, string(text)))
		}
	}
	return sets
}

func fleets() (sets []*manifest.Set) {
	for _, faulty := range []bool{false, true} {
		sets = append(sets, setOf(fmt.Sprint("fleet ", faulty), must(fleet.Fleet{Objects: 32, Namespaces: 2, Layout: fleet.OneFile, Faulty: faulty}.Files())["all.yaml"]))
	}
	return sets
}

// decoded gives the sets as rules see them. Under -short, as with the race detector, it keeps some of a long list.
func decoded(t *testing.T, sets []*manifest.Set) []*manifest.Set {
	var kept []*manifest.Set
	for index, set := range sets {
		if !testing.Short() || len(sets) < 20 || index%41 == 0 {
			kept = append(kept, set)
		}
	}
	return must(schema.Run(t.Context(), kept, schema.Options{})).Sets
}

// spelt gives all that the findings say.
func spelt(t *testing.T, rules *engine.Engine, sets []*manifest.Set) (lines []string) {
	for _, finding := range must(rules.Judge(t.Context(), sets, func() {})) {
		if finding.Rule == engine.RuleEvaluationError {
			t.Errorf("%s: %s", finding.Object, finding.Message)
		}
		line := fmt.Sprintf("%s %p %+v %+v", finding.Object, finding.Object, finding.Reference, finding.Edit)
		for _, related := range finding.Related {
			line += fmt.Sprintf(" %s %p %q %v", related.Object, related.Object, related.Message, related.Path)
		}
		finding.Object, finding.Reference, finding.Edit, finding.Related = nil, nil, nil, nil
		lines = append(lines, fmt.Sprintf("%s %+v", line, finding))
	}
	return lines
}

func TestThePlanFindsWhatTheInterpreterFinds(t *testing.T) {
	// The interpreter is spared the rules whose `when` does not hold. The plan is not, so a wrong list shows too.
	awake := allRules()
	for _, rule := range awake.All() {
		rule.When = nil
	}
	planned, interpreted := newEngine(awake).WithoutInterpreter(), newEngine(allRules()).WithPlan("")
	for name, sets := range map[string][]*manifest.Set{"examples": examples(), "cases": cases(t), "recorded": recorded(), "fleets": fleets()} {
		t.Run(name, func(t *testing.T) {
			sets := decoded(t, sets)
			want := spelt(t, interpreted, sets)
			if diff := cmp.Diff(want, spelt(t, planned, sets)); diff != "" || len(want) == 0 {
				t.Errorf("%d findings (-interpreter +plan):\n%s", len(want), diff)
			}
			if diff := cmp.Diff(must(interpreted.Edges(t.Context(), sets)), must(planned.Edges(t.Context(), sets))); diff != "" {
				t.Errorf("edges (-interpreter +plan):\n%s", diff)
			}
		})
	}
}

// A plan that meets a conflict leaves the answer to the interpreter.
func TestTheInterpreterHasTheLastWord(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every rule once more")
	}
	sets := decoded(t, []*manifest.Set{setOf("a", dt.Manifest("v1", "ConfigMap", "Upper", ""))})
	plan := string(must(os.ReadFile("rules.plan"))) + "data.policy.object_name.findings 1 (once $0 1) (once $0 2)\n"
	rules := must(catalog.BuiltIn())
	if failed := must(newEngine(rules).WithPlan(plan).WithoutInterpreter().Judge(t.Context(), sets, func() {})); failed[0].Rule != engine.RuleEvaluationError {
		t.Fatalf("the plan does not fail: %+v", failed)
	}
	found := must(newEngine(rules).WithPlan(plan).Judge(t.Context(), sets, func() {}))
	if len(found) != 1 || found[0].Rule != "object-name" {
		t.Errorf("got %+v", found)
	}
}

func BenchmarkDefaultRules(b *testing.B) {
	text := must(fleet.Fleet{Objects: 4000, Namespaces: 20, Layout: fleet.OneFile}.Files())["all.yaml"]
	sets := must(schema.Run(b.Context(), []*manifest.Set{setOf("fleet", text)}, schema.Options{})).Sets
	for b.Loop() {
		must(newEngine(must(catalog.BuiltIn())).Judge(b.Context(), sets, func() {}))
	}
}
