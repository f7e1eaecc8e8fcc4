package e2e_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	yaml "go.yaml.in/yaml/v2"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/tools/fleet"
)

func seeded() *rand.Rand {
	return rand.New(rand.NewPCG(1, 2))
}

func faultyFleet(t *testing.T) files {
	t.Helper()
	contents, err := fleet.Fleet{Objects: 96, Namespaces: 3, Faulty: true}.Files()
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func objectsIn(contents files) []*manifest.Object {
	var objects []*manifest.Object
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		objects = append(objects, parse.Manifests(name, []byte(contents[name])).Objects...)
	}
	return objects
}

// unplaced describes the findings without their files and lines.
func unplaced(got report) []string {
	var described []string
	for _, found := range got.Findings {
		described = append(described, fmt.Sprint(found.Rule, found.Severity, manifest.Ref(found.Object), found.Path, found.Message))
	}
	slices.Sort(described)
	return described
}

func withShuffledKeys(random *rand.Rand, value any) any {
	switch value := value.(type) {
	case map[string]any:
		var entries yaml.MapSlice
		for _, key := range slices.Sorted(maps.Keys(value)) {
			entries = append(entries, yaml.MapItem{Key: key, Value: withShuffledKeys(random, value[key])})
		}
		random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		return entries
	case []any:
		items := make([]any, len(value))
		for index, item := range value {
			items[index] = withShuffledKeys(random, item)
		}
		return items
	default:
		return value
	}
}

func TestOrderAndSyntaxChangeNoFinding(t *testing.T) {
	t.Parallel()
	original, random := faultyFleet(t), seeded()
	want := unplaced(check(t, tree(t, original)))
	if len(want) < 96 {
		t.Fatalf("only %d findings to compare", len(want))
	}
	for range 3 {
		objects, rewritten := objectsIn(original), files{}
		random.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
		for index, object := range objects {
			if random.IntN(3) == 0 {
				rewritten[fmt.Sprintf("%d.json", index)] = asJSON(t, object.Value)
				continue
			}
			text, err := yaml.Marshal(withShuffledKeys(random, object.Value))
			if err != nil {
				t.Fatal(err)
			}
			rewritten[fmt.Sprintf("%d.yaml", random.IntN(7))] += "---\n" + string(text)
		}
		equal(t, unplaced(check(t, tree(t, rewritten))), want)
	}
}

func TestParallelRunsPrintTheSerialBytes(t *testing.T) {
	t.Parallel()
	dir := tree(t, faultyFleet(t))
	write(t, dir, files{"dev/a.yaml": latestPod("a"), "prod/a.yaml": latestPod("a")})
	for _, format := range []string{"text", "json"} {
		outputs := map[string]string{}
		for _, cores := range []string{"1", "8"} {
			command := exec.Command(runnerPath, "test", "--verbose", "--format", format)
			command.Env = append(command.Environ(), "GOMAXPROCS="+cores)
			outputs[cores] = execute(t, dir, command).stdout
		}
		contains(t, outputs["1"], "dangling-service")
		equal(t, outputs["8"], outputs["1"])
	}
}

// eachField calls visit with a setter for every field and list item below value.
func eachField(value any, visit func(old any, set func(any))) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			visit(value[key], func(field any) { value[key] = field })
			eachField(value[key], visit)
		}
	case []any:
		for index := range value {
			visit(value[index], func(item any) { value[index] = item })
			eachField(value[index], visit)
		}
	}
}

// TestNoFieldBreaksARule spoils each field of each rule's good example in turn, with every rule on.
func TestNoFieldBreaksARule(t *testing.T) {
	t.Parallel()
	rules := slices.DeleteFunc(builtInRules(t), func(rule *catalog.Rule) bool { return rule.Style == catalog.Native })
	spoilers, random := []any{nil, nil, true, 7, -1.5, "", "text", []any{}, []any{nil, 1}, map[string]any{}, map[string]any{"a": []any{}}}, seeded()
	var mutants strings.Builder
	seen := map[string]bool{}
	for index, rule := range rules {
		for _, object := range objectsIn(files{"good": isolate(t, rule.Example("good"), fmt.Sprint("-", index))}) {
			mutants.WriteString(asJSON(t, object.Value) + "\n")
			eachField(object.Value, func(old any, set func(any)) {
				// Most examples repeat the same few fields.
				if key := object.Kind + asJSON(t, old); !seen[key] {
					seen[key] = true
					set(spoilers[random.IntN(len(spoilers))])
					mutants.WriteString(asJSON(t, object.Value) + "\n")
					set(old)
				}
			})
		}
	}
	got := check(t, tree(t, files{".crosscheck.yaml": asJSON(t, enabling(t, rules...)), "mutants.json": mutants.String()}))
	if got.Summary.Objects < 1000 {
		t.Errorf("only %d mutants were read", got.Summary.Objects)
	}
	for _, found := range got.Findings {
		if found.Rule == "evaluation-error" {
			t.Errorf("%s\n%s", found.Message, strings.Split(mutants.String(), "\n")[found.Location.Line-1])
		}
	}
}
