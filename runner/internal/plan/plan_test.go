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
	"absent facts":       "q := object.get(input, \"extra\", \"none\")\nr if not input.missing == false\np := [q, [1 | r]]",
	"input by a name":    "q := [x.n, x.word] if x := input\np := [q, q]",
	"given data":         "q := data.given.value\np := [q, input.n]",
	"a fact in one case": "f(x) := input.n if x == 1 else := data.given.value\nq := f(data.given.value)\np := [q, f(1), f(2)]",
	"equal but for kind": `p := {[], set(), {}, [[]], [set()], ["a", 1], {"a": 1}, {"a", 1}, [1, "a"], 0, false, null, "", input.n, input.word}`,
	"rule conflict":      `p := x if some x in input.list`,
	"function conflict":  "f(x) := 1 if x > 0\nf(x) := 2 if x > 1\np := f(input.n)",
	"key conflict":       `p := {"k": x | some x in input.list}`,
}

var facts = []string{"input.n", "input.word", "input.list", "input.map", "input.extra", "input.missing", "data.given.value"}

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
	written, err := planner.Write(parsed(text), []string{"t.p"}, facts)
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
		machine := Load(written, facts).NewMachine()
		for _, given := range []int64{1, 2} {
			data := map[string]any{"given": map[string]any{"value": given}}
			for _, input := range inputs {
				value := ast.MustJSON(ast.MustParseTerm(input).Value)
				results, wantErr := rego.New(rego.Query("data.t.p"), rego.Module("t.rego", text), rego.Input(value), rego.Store(inmem.NewFromObject(data))).Eval(t.Context())
				var want any = "undefined"
				if len(results) > 0 {
					want = results[0].Expressions[0].Value
				}
				machine.Facts = Facts{}
				machine.Give("data", map[string]any{"given.value": given})
				machine.Give("input", value.(map[string]any))
				got, err := machine.Evaluate("data.t.p")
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
	if got, all := slices.Sorted(maps.Keys(used)), slices.Sorted(slices.Values(verbs)); !slices.Equal(got, all) {
		t.Errorf("the samples use the statements\n%s, not\n%s", got, all)
	}
}

func TestOwnBuiltinsAnswerAsOPAs(t *testing.T) {
	var values []*Value
	ast.MustParseTerm(`[null, true, false, 0, 1, 1.0, -3, 2.5, 1e3, 1000, 5000000000, 5000000001, 5e9, 0.10, 1e-1, -0, 9223372036854775808, 9223372036854775809, "", "a", "ab", "é", "^a.$", "(",
		[], [1], ["a"], ["b", "a", "b"], ["a", "b"], ["a", 0], [2, 1.0, "a", null], [[1], []], set(), {"a"}, {"b", 1}, {{1}, {2, 3}}, {{1}, 2},
		{}, {"a": 1}, {"a": {"b": 1}}, {"a": {"c": [1]}, "b": null}, {"a": [7], 1: {"x"}}, {"a": ["b", "z"], "b": {"a", 1}, 1: {"c": "c"}, "c": []},
		[{"a": {"b": 1}}, {"a": 2}, {"a": {"c": 1}}, {"z": 0}, {"a": {"c": 2, "d": 1}}], [{"a": 1}, 2]]`).Value.(*ast.Array).Foreach(func(term *ast.Term) {
		values = append(values, fromOPA(term.Value))
	})
	machine := Load("", nil).NewMachine()
	wide := map[string]any{}
	for index := range 3 * fewItems {
		wide[fmt.Sprintf("%c", 'a'+index)] = int64(index)
	}
	values = append(values, machine.Value(wide), keys(nil, []*Value{machine.Value(wide)}))
	for name, builtin := range ownBuiltins {
		own, stock := newBuiltin(name), opaBuiltin(name)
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

// Equality goes by hash alone, so values that are built alike must still differ in it.
func TestUnequalValuesHaveUnequalHashes(t *testing.T) {
	values := []*Value{null, no, yes, integer(0), integer(1), integer(-1), integer(1 << 40), number("0.5"), text(""), text("1")}
	for range 2 {
		parts := slices.Clone(values)
		for _, a := range parts {
			for _, b := range parts {
				pair := []*Value{a, b}
				values = append(values, ordered(arrayKind, pair), ordered(objectKind, pair))
			}
		}
	}
	byHash := map[uint64]*Value{}
	for _, value := range values {
		if other := byHash[value.hash]; other != nil && !other.Term().Equal(value.Term()) {
			t.Fatalf("%v and %v have one hash", other.Term(), value.Term())
		}
		byHash[value.hash] = value
	}
}

func TestCoresShareWhatReadsOnlyData(t *testing.T) {
	program := Load(mustPlan(t, "package t\nindex := [x | some x in data.given.value]\np := [index, input.n]"), facts)
	answers := make([]*Value, 4)
	var cores sync.WaitGroup
	for core := range answers {
		cores.Go(func() {
			machine := program.NewMachine()
			machine.Give("data", map[string]any{"given.value": []any{"a"}})
			machine.Give("input", map[string]any{"n": core})
			answers[core], _ = machine.Evaluate("data.t.p")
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
		`p := data.other[input.word]`:                "m0.rego:2: data.t.p reads `input`, `data` or a package",
		`p if not data.other[input.word]`:            "m0.rego:2: data.t.p reads `input`, `data` or a package",
		`p contains k if data.other[k]`:              "m0.rego:2: data.t.p reads `input`, `data` or a package",
		`p := data.other`:                            "m0.rego:2: data.t.p reads `input`, `data` or a package",
		`p := data.givne.value`:                      "m0.rego:2: data.t.p reads `input`, `data` or a package",
		`p := count(input)`:                          "m0.rego:2: data.t.p reads `input`",
		`p := input[input.word]`:                     "m0.rego:2: data.t.p reads `input`",
		`p := input.wrod`:                            "The facts are input.n, input.word",
		`p := object.get(input, "wrod", "")`:         "The facts are input.n, input.word",
		`p if data.other.a with input.n as 2`:        "m0.rego:2: data.t.p uses `with`",
		`p := time.now_ns()`:                         "m0.rego:2: data.t.p calls time.now_ns",
		`p := nothing(1)`:                            "m0.rego:2: rego_type_error",
		`p := "` + strings.Repeat("a", 70_000) + `"`: "split it",
	} {
		_, err := planner.Write(parsed("package t\n"+text, "package other\na := 1"), []string{"t.p"}, facts)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestAChangeToOneRuleChangesOneLine(t *testing.T) {
	const rest = "p := [a, z, \"last\"]\nz contains x if some x in input.list\n"
	before := strings.Split(mustPlan(t, "package t\na := 1\n"+rest), "\n")
	after := strings.Split(mustPlan(t, "package t\n\n# More.\na := [x |\nsome x in input.map\nx != \"new\"\n]\n"+rest), "\n")
	if before[0] == after[0] || !slices.Equal(before[1:], after[1:]) {
		t.Errorf("before: %q\n after: %q", before, after)
	}
}
