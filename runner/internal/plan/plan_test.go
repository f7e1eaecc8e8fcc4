package plan

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/crosscheck/crosscheck/runner/internal/plan/planner"
)

// samples each define p. The interpreter says what its value must be.
var samples = map[string]string{
	"constants":          `p := [null, true, false, 1, 1.50, -7, 5000000000, "a b) \"]\n", {"k": {1, "1"}}, set(), []]`,
	"literals":           `p := [input.n, {input.word: input.list}, {input.n, 1, 2}, {"b": input.n, "a": [[input.n]]}]`,
	"lookups":            `p := [x | some key in [0, 1.0, -1, 9, "a", "word"]; some from in [input.list, input.map, input.word, {0, "a"}]; x := from[key]]`,
	"iteration":          `p := [[k, v] | some from in [input.list, input.map, {3, 1}, input.word]; some k, v in from]`,
	"comprehensions":     `p := [{x | some x in input.list}, {x: [y | some y in input.list; y < x] | some x in input.list}, [1 | false]]`,
	"patterns":           `p := [[a, b] | some x in [input.list, input.map, [1, {"a": 2}], [1, {"a": 2, "c": 3}]]; [a, {"a": b}] = x]`,
	"negation":           `p := [x | some x in input.list; not x == 2; not input.missing; not input.map[x]]`,
	"negated body":       "import future.keywords.not\np := [x | some x in [1, 5, 2]; not { some y in input.list; y == x }]",
	"every":              `p := [i | some i, from in [input.list, input.map, {1}, [], "no"]; every k, v in from { v > 0; k != "b" }]`,
	"else and default":   "default f(_) := \"none\"\nf(x) := \"one\" if x == 1 else := \"two\" if x == 2\np := [f(x) | some x in input.list]",
	"default rule":       "default p := 0\np := input.n if input.n > 1",
	"undefined":          `p := input.map.b`,
	"false":              "f(x) := x\np := [x | some x in [false, true, null]; f(x)]",
	"several bodies":     "f(1) := \"a\"\nf(x) := \"b\" if x > 1\ng(x) if x == 1\ng(x) if { some y in input.list; y > x }\np := [[f(x), g(x)] | some x in input.list]",
	"same value in loop": `p := [x | some x in [0, 1, 2, 9]; f(x)]` + "\nf(x) := 1 if { some y in input.list; y > x } else := 2 if x == 9",
	"partial set":        "p contains x if some x in input.list\np contains input.word",
	"partial object":     "p[k] := v if some k, v in input.map\np[\"fixed\"] := input.n",
	"fixed keys":         "q[\"a\"] := input.n\nq.b := input.missing\np := [q, [k | some k in [\"a\", \"b\"]; not q[k]]]",
	"deep heads":         "p[x % 2][y] contains x if { some x in input.list; some y in [\"a\", \"b\"] }\np[7].c := input.n",
	"builtins":           `p := [upper(input.word), sprintf("%v %d", [input.map, input.n]), input.n / 4, [x | x := to_number(input.word)]]`,
	"relation":           `p := {[path, value] | walk(input.map, [path, value])}`,
	"whole input":        `p := [object.get(input, "word", ""), count(input), [k | some k, _ in input]]`,
	"absent keys":        "q := object.get(input, \"extra\", \"none\")\nr if not input.missing == false\np := [q, [1 | r], [x | x := q with input as []]]",
	"input by a name":    "q := [x.n, count(x), [k | x[k]]] if x := input\np := [q, y] if { x := input; y := [x.n, input.n] with input.n as 7 }",
	"given data":         "q := data.given.value\np := [q, input.n]",
	"with input":         "q := [input.n, input.map]\np := [q, a, b, q] if { a := q with input.map.z.y as input.n; b := q with input as {\"n\": 0, \"map\": 1} }",
	"with in a loop":     "q := input.n + 1\np := [[y, q] | some x in input.list; y := q with input.n as x]",
	"with data":          "q := data.given.value\np := [q, a, q] if a := q with data.given.value as input.n",
	"with a function":    "f(x) := x\ng(x) := [x]\nq := f(input.n)\np := [q, a] if a := q with f as g",
	"rule conflict":      `p := x if some x in input.list`,
	"function conflict":  "f(x) := 1 if x > 0\nf(x) := 2 if x > 1\np := f(input.n)",
	"key conflict":       `p := {"k": x | some x in input.list}`,
}

var inputs = []string{
	`{"n": 1, "word": "a", "list": [1], "map": {"a": 1}}`,
	`{"n": 2, "word": "a", "list": [3, 1, 2, 1], "map": {"a": 1, "b": 0}}`,
	`{"extra": 0, "n": 2, "word": "12", "list": [], "map": {"a": 1, "b": 0}}`,
	`{"n": 1, "word": "12", "list": [1, {"a": 5}], "map": {}, "missing": false}`,
}

func parsed(texts ...string) map[string]*ast.Module {
	modules := map[string]*ast.Module{}
	for index, text := range texts {
		name := fmt.Sprint("m", index, ".rego")
		modules[name], _ = ast.ParseModule(name, text)
	}
	return modules
}

func mustPlan(t *testing.T, text string) string {
	t.Helper()
	written, err := planner.Write(parsed(text), []string{"t.p"}, []string{"given"})
	if err != nil {
		t.Fatal(err)
	}
	return written
}

// shown is JSON, since the interpreter gives its sets as lists.
func shown(value any, failed bool) string {
	if term, isTerm := value.(*ast.Term); isTerm && term != nil {
		value = ast.MustJSON(term.Value)
	} else if isTerm {
		value = "undefined"
	}
	return fmt.Sprint(ast.MustInterfaceToValue(value), " ", failed)
}

// One machine meets all inputs and data in turn, so a result that it keeps for too long shows too.
func TestStatementsDoWhatTheInterpreterDoes(t *testing.T) {
	var plans strings.Builder
	for name, text := range samples {
		text = "package t\n" + text
		written := mustPlan(t, text)
		plans.WriteString(written)
		machine := Load(written).NewMachine()
		for _, given := range []int64{1, 2} {
			data := map[string]any{"given": map[string]any{"value": given}}
			planned := NewData(machine.Value(data))
			for _, input := range inputs {
				value := ast.MustJSON(ast.MustParseTerm(input).Value)
				results, wantErr := rego.New(rego.Query("data.t.p"), rego.Module("t.rego", text), rego.Input(value), rego.Store(inmem.NewFromObject(data))).Eval(t.Context())
				var want any = "undefined"
				if len(results) > 0 {
					want = results[0].Expressions[0].Value
				}
				got, err := machine.Evaluate("data.t.p", machine.Value(value), planned)
				if shown(got.Term(), err != nil) != shown(want, wantErr != nil) {
					t.Errorf("%s, on %s:\n got %v, %v\nwant %v, %v", name, input, got.Term(), err, want, wantErr)
				}
			}
		}
	}
	used := map[string]bool{}
	for _, match := range regexp.MustCompile(` \((\w+)`).FindAllStringSubmatch(plans.String(), -1) {
		used[match[1]] = true
	}
	const all = "add assign call defined differ dot equal leave make not once open read reset root scan seal try undefined with"
	if got := strings.Join(slices.Sorted(maps.Keys(used)), " "); got != all {
		t.Errorf("the samples use the statements\n%s, not\n%s", got, all)
	}
}

func TestOwnBuiltinsAnswerAsOPAs(t *testing.T) {
	var values []*Value
	ast.MustParseTerm(`[null, true, false, 0, 1, 1.0, -3, 2.5, 1e3, 1000, 5000000000, 5000000001, "", "a", "ab", "é", "^a.$", "(",
		[], [1], ["a"], ["b", "a", "b"], ["a", "b"], ["a", 0], [2, 1.0, "a", null], [[1], []], set(), {"a"}, {"b", 1}, {{1}, {2, 3}}, {{1}, 2},
		{}, {"a": 1}, {"a": {"b": 1}}, {"a": {"c": [1]}, "b": null}, {"a": [7], 1: {"x"}},
		[{"a": {"b": 1}}, {"a": 2}, {"a": {"c": 1}}, {"z": 0}, {"a": {"c": 2, "d": 1}}], [{"a": 1}, 2]]`).Value.(*ast.Array).Foreach(func(term *ast.Term) {
		values = append(values, fromOPA(term.Value))
	})
	machine := Load("").NewMachine()
	wide := map[string]any{}
	for index := range 3 * fewItems {
		wide[fmt.Sprintf("%c", 'a'+index)] = int64(index)
	}
	values = append(values, machine.Value(wide), keys(nil, []*Value{machine.Value(wide)}))
	for name, builtin := range ownBuiltins {
		own, stock := machine.program.builtin(name), opaBuiltin(name)
		var try func(arguments []*Value)
		try = func(arguments []*Value) {
			if len(arguments) == len(builtin.takes) {
				got, want := own(machine, arguments), stock(machine, arguments)
				if (got == nil) != (want == nil) || got != nil && (!equal(got, want) || !got.Term().Equal(want.Term())) {
					t.Errorf("%s%v is %v, not %v", name, ordered(arrayKind, arguments).Term(), got.Term(), want.Term())
				}
				return
			}
			// A third argument is only a default.
			for _, value := range values[:len(values)>>(4*(len(arguments)/2))] {
				try(append(slices.Clip(arguments), value))
			}
		}
		try(nil)
	}
}

func TestCoresShareWhatReadsOnlyData(t *testing.T) {
	program := Load(mustPlan(t, "package t\nindex := [x | some x in data.given]\np := [index, input.n]"))
	data := NewData(program.NewMachine().Value(map[string]any{"given": []any{"a"}}))
	answers := make([]*Value, 4)
	var cores sync.WaitGroup
	for core := range answers {
		cores.Go(func() {
			machine := program.NewMachine()
			answers[core], _ = machine.Evaluate("data.t.p", machine.Value(map[string]any{"n": core}), data)
		})
	}
	cores.Wait()
	for core, answer := range answers {
		if answer.items[0] != answers[0].items[0] || answer.Term().String() != fmt.Sprintf(`[["a"], %d]`, core) {
			t.Errorf("core %d has an index of its own, or the wrong answer %v", core, answer.Term())
		}
	}
}

func TestPlannerRefusesWhatWouldGoWrong(t *testing.T) {
	for text, want := range map[string]string{
		`p := data.other[input.name]`:                "m0.rego:2: data.t.p reads a package",
		`p if not data.other[input.name]`:            "m0.rego:2: data.t.p reads a package",
		`p contains k if data.other[k]`:              "m0.rego:2: data.t.p reads a package",
		`p := data.other`:                            "m0.rego:2: data.t.p reads a package",
		`p := data.givne.value`:                      "m0.rego:2: data.t.p reads a package",
		`p := time.now_ns()`:                         "m0.rego:2: data.t.p calls time.now_ns",
		`p := nothing(1)`:                            "m0.rego:2: rego_type_error",
		`p := "` + strings.Repeat("a", 70_000) + `"`: "split it",
	} {
		_, err := planner.Write(parsed("package t\n"+text, "package other\na := 1"), []string{"t.p"}, []string{"given"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestAChangeToOneRuleChangesOneLine(t *testing.T) {
	const rest = "p := [a, z, \"last\"]\nz contains x if some x in input.list\n"
	before := strings.Split(mustPlan(t, "package t\na := 1\n"+rest), "\n")
	after := strings.Split(mustPlan(t, "package t\n\n# More.\na := [x |\nsome x in input.other\nx != \"new\"\n]\n"+rest), "\n")
	if before[0] == after[0] || !slices.Equal(before[1:], after[1:]) {
		t.Errorf("before: %q\n after: %q", before, after)
	}
}
