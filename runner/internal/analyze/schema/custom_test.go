package schema_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	window = "required: [start], properties: {start: {type: integer}, end: {type: integer, default: 9}, host: {type: string, pattern: '^[a-z]+$'}}, " +
		"x-kubernetes-validations: [{rule: self.start < self.end, message: start must come first, fieldPath: .end}]"
	checks = "properties: {checks: {type: object, additionalProperties: {type: object, properties: {priority: {type: integer}, " +
		"webhook: {type: object, required: [url], properties: {url: {type: string}, token: {type: string}}}}}}}"
	choice = "properties: {bucket: {type: string}, disk: {type: string}}, oneOf: [{required: [bucket]}, {required: [disk]}]"
)

func TestCustomResources(t *testing.T) {
	for name, test := range map[string]struct{ schema, object, want string }{
		"default":            {window, thing("start: 1, end: null"), ""},
		"rule":               {window, thing("start: 10"), "crd-validation-rules spec.end: `end` is 9: start must come first"},
		"required":           {window, thing(""), "crd-schema spec.start: `start` is required"},
		"misspelt":           {window, thing("satrt: 1"), "unknown-field spec.satrt: unknown field `satrt`: did you mean `start`?"},
		"mistyped":           {window, thing("start: soon"), "wrong-type spec.start: `start` must be an integer, not the string \"soon\""},
		"two mistakes":       {window, thing("start: 10, colour: red"), "unknown-field spec.colour: unknown field `colour`\ncrd-validation-rules spec.end: `end` is 9: start must come first"},
		"variable":           {window, thing(`start: 1, host: "${HOST}"`), "crd-schema spec.host: `host` is \"${HOST}\", but must match '^[a-z]+$' (it holds the unexpanded variable ${HOST})"},
		"discarded status":   {window, object("example.com/v1", "Thing", "status: {phase: 1}"), ""},
		"key in a status":    {window, object("example.com/v1", "Thing", "status: {phase: {a: 1, b: 2}}"), "wrong-type status.phase: `phase` must be a string, not a map"},
		"enum":               {"properties: {mode: {type: string, enum: [Full, Incremental]}}", thing("mode: Incremntal"), "crd-schema spec.mode: `mode` must be one of \"Full\", \"Incremental\", not \"Incremntal\": did you mean \"Incremental\"?"},
		"nullable":           {"required: [a], properties: {a: {type: string, nullable: true}}", thing("a: null"), ""},
		"null item":          {"properties: {a: {type: array, items: {type: string}}}", thing("a: [null]"), "crd-schema spec.a[0]: `a[0]` must be of type string, not null"},
		"range of int32":     {"properties: {a: {type: integer, format: int32}}", thing("a: 2147483648"), "crd-schema spec.a: `a` is 2147483648, but must be of type integer with format int32"},
		"key with dots":      {"additionalProperties: {type: string, minLength: 2}", thing("a.b/c: x"), "crd-schema spec[a.b/c]: `a.b/c` is \"x\", but must be at least 2 chars long"},
		"neither choice":     {choice, thing(""), "crd-schema spec: `spec` must have exactly one of `bucket`, `disk`"},
		"choice in a choice": {"properties: {a: {type: string}}, oneOf: [{properties: {a: {anyOf: [{format: ipv4}, {format: ipv6}]}}}]", thing("a: x"), "crd-schema spec.a: `a` must have at least one of the forms that the CRD lists under `anyOf`"},
		"misspelt choice":    {choice, thing("buckt: a"), "unknown-field spec.buckt: unknown field `buckt`: did you mean `bucket`?"},
		"field as a name":    {checks, thing("checks: {webhook: {webhook: {url: a}}}"), ""},
		"name left out":      {checks, thing("checks: {webhook: {url: a, token: b}}"), "unknown-field spec.checks.webhook.token: unknown field `token`: `checks` is a map keyed by a name that you choose, so you probably meant `spec.checks.<name>.webhook.token`"},
		"scalar for entry":   {checks, thing("checks: {priority: 1}"), "wrong-type spec.checks.priority: `priority` is read as a name: `checks` is a map keyed by a name that you choose, so you probably meant `spec.checks.<name>.priority`"},
		"broken rule":        {"x-kubernetes-validations: [{rule: self.nothing}]", thing(""), "warning crd-validation-rules spec: `spec` was not fully checked, since the CRD's validation rule for it does not compile"},
		"broken schema":      {"properties: {a: {}}", thing(""), "missing-crd kind: example.com/v1 Thing was not validated, since its CRD cannot be used: its schema is not structural: properties[spec].properties[a].type: Required value: must not be empty for specified object fields"},
		"no such version":    {window, object("example.com/v2", "Thing", ""), "unknown-kind apiVersion: the CRD of Thing has no version \"v2\": use example.com/v1"},
		"kind's case":        {window, object("example.com/v1", "thing", ""), "unknown-kind kind: no CRD defines the kind \"thing\" in example.com: did you mean `Thing`?"},
	} {
		t.Run(name, func(t *testing.T) {
			options := schema.Options{CRDs: load(t, crd(test.schema))}
			expectLines(t, test.want, run(t, options, setOf(load(t, test.object)...)))
		})
	}
}

func TestUnknownValuesBlameNothing(t *testing.T) {
	for name, test := range map[string]struct{ schema, spec, unknown, want string }{
		"read by a rule": {window, `start: "${START}"`, "start", ""},
		"one of a pair":  {"properties: {a: {type: integer}, b: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]", `a: "${A}"`, "a", ""},
		"beside a rule":  {window, `start: 10, host: "${HOST}"`, "host", "crd-validation-rules spec.end: `end` is 9: start must come first"},
	} {
		t.Run(name, func(t *testing.T) {
			objects := load(t, crd(test.schema), thing(test.spec))
			objects[1].Unknown = []manifest.Path{{"spec", test.unknown}}
			expectLines(t, test.want, run(t, schema.Options{}, setOf(objects...)))
		})
	}
}

func TestWhichCRDApplies(t *testing.T) {
	const refusal = "unknown-field spec.b: unknown field `b`"
	without := func() *manifest.Object { return load(t, crd("properties: {a: {type: integer}}"))[0] }
	with := func() *manifest.Object { return load(t, crd("properties: {b: {type: integer}}"))[0] }
	instance := load(t, thing("b: 1"))[0]
	given := schema.Options{CRDs: []*manifest.Object{with()}}

	expectLines(t, refusal, run(t, given, setOf(with()), setOf(without(), instance)))
	expectLines(t, refusal, run(t, given, setOf(without()), setOf(instance)))
	expectLines(t, "", run(t, given, setOf(without()), setOf(with()), setOf(instance)))
	expectLines(t, "", run(t, given, setOf(instance)))
}

func TestVersionsOfACRD(t *testing.T) {
	const open = "schema: {openAPIV3Schema: {type: object}}"
	objects := load(t,
		strings.Replace(crdWithVersions("{name: v1, served: false, "+open+"}, {name: v2, served: true, deprecated: true, "+open+"}, {name: v3, served: true, storage: true, "+open+"}"), "Namespaced", "Cluster", 1),
		object("example.com/v1", "Thing", ""), object("example.com/v2", "Thing", ""), object("example.com/v3", "Thing", ""))

	got := judge(t, schema.Options{}, setOf(objects...))
	expectLines(t, "removed-api apiVersion: the CRD of Thing does not serve v1: use example.com/v3\n"+
		"deprecated-api apiVersion: example.com/v2 Thing is deprecated: use example.com/v3", linesOf(got))
	expect(t, "", got.Replaced[objects[3]].Namespace)
}

func TestCRDsAreJudged(t *testing.T) {
	const at = "spec.versions[0].schema.openAPIV3Schema.properties.spec."
	for name, test := range map[string]struct{ crd, want string }{
		"sound":            {crd(window), ""},
		"name":             {strings.Replace(crd(window), "things.example", "thing.example", 1), "invalid-crd metadata.name: the name must be the plural, a dot and the group: \"things.example.com\""},
		"rule":             {crd("x-kubernetes-validations: [{rule: self.size}]"), "invalid-crd " + at + "x-kubernetes-validations[0].rule: `rule` is \"self.size\": compilation failed: ERROR: <input>:1:5: undefined field 'size'"},
		"misspelt keyword": {crd("properties: {a: {tpye: string}}"), "unknown-field " + at + "properties.a.tpye: unknown field `tpye`: did you mean `type`?"},
		"keyword as name":  {crd("properties: {default: {type: string, colour: red}}"), "unknown-field " + at + "properties.default.colour: unknown field `colour`"},
		"deep keywords":    {crd(strings.Repeat("properties: {not: {type: object, ", 60) + strings.Repeat("}}", 60)), ""},
		"lax under items":  {crd("properties: {a: {type: array, items: {type: string, colour: red}}}"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			expectLines(t, test.want, run(t, schema.Options{}, setOf(load(t, test.crd)...)))
		})
	}
}
