package fix_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/crosscheck/crosscheck/runner/internal/fix"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const head = "apiVersion: example.com/v1\nkind: A\n"

func pathOf(text string) (path manifest.Path) {
	for step := range strings.SplitSeq(text, ".") {
		if step == "0" {
			path = append(path, 0)
		} else {
			path = append(path, step)
		}
	}
	return path
}

func move(from, to string) manifest.Edit {
	return manifest.Edit{Path: pathOf(from), MoveTo: pathOf(to)}
}
func quote(path string) manifest.Edit { return manifest.Edit{Path: pathOf(path), Quote: true} }

func set(path string, value any) manifest.Edit {
	return manifest.Edit{Path: pathOf(path), Value: value}
}

// asking is a check that asks for each edit as long as an object needs it.
func asking(edits ...manifest.Edit) fix.Check {
	return func(tree *source.Tree) (findings []manifest.Finding, err error) {
		data, err := tree.Read("a.yaml")
		for _, object := range parse.Manifests("a.yaml", data).Objects {
			for _, edit := range edits {
				value := edit.Path.Lookup(object.Value)
				if _, isText := value.(string); value != nil && (!edit.Quote || !isText) && (edit.Value == nil || edit.Value != value) {
					findings = append(findings, manifest.Finding{Rule: "rule", Object: object, Path: edit.Path, Location: object.Origin.Locate(edit.Path), Edit: &edit})
				}
			}
		}
		return findings, err
	}
}

// mended returns the file as the last check saw it.
func mended(t *testing.T, content string, check fix.Check) (after string, outcome *fix.Outcome) {
	t.Helper()
	outcome, err := fix.Run(source.New(fstest.MapFS{"a.yaml": {Data: []byte(content)}}, "/"), func(tree *source.Tree) ([]manifest.Finding, error) {
		data, _ := tree.Read("a.yaml")
		after = string(data)
		return check(tree)
	})
	if err != nil {
		t.Fatal(err)
	}
	return after, outcome
}

func inUTF16(order binary.AppendByteOrder) func(string) string {
	return func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

var savings = map[string]func(string) string{
	"LF":                   func(text string) string { return text },
	"CRLF":                 strings.NewReplacer("\n", "\r\n").Replace,
	"CR":                   strings.NewReplacer("\n", "\r").Replace,
	"BOM":                  func(text string) string { return "\ufeff" + text },
	"UTF-16LE":             inUTF16(binary.LittleEndian),
	"UTF-16BE":             inUTF16(binary.BigEndian),
	"no last line end":     func(text string) string { return strings.TrimSuffix(text, "\n") },
	"a comment in Latin-1": func(text string) string { return "# caf\xe9\n" + text },
	"among documents":      func(text string) string { return "---\n---\n" + head + "--- # two\n" + text + "---\n" + head },
}

func TestEditsChangeNoOtherByte(t *testing.T) {
	const same = ""
	for name, test := range map[string]struct {
		before, after string
		edit          manifest.Edit
	}{
		"a key":               {"s:\n  imgae:   x  # why\n", "s:\n  image:   x  # why\n", move("s.imgae", "s.image")},
		"a quoted key":        {"s: {é😀: 1, 'imgae': x}\n", "s: {é😀: 1, 'image': x}\n", move("s.imgae", "s.image")},
		"an item's first key": {"s:\n- nme: x\n", "s:\n- name: x\n", move("s.0.nme", "s.0.name")},
		"a key that is taken": {"s:\n  a:\n  b: 1\n", same, move("s.b", "s.a")},

		"quotes keep the text":    {"s: 1.10 # v\n", "s: \"1.10\" # v\n", quote("s")},
		"quotes round an item":    {"s: [yes, b]\n", "s: [\"yes\", b]\n", quote("s.0")},
		"no quotes":               {"s: '0644'\n", "s: 0644\n", set("s", int64(0o644))},
		"the same quotes":         {"s: 'tcp'\n", "s: 'TCP'\n", set("s", "TCP")},
		"a value that is a word":  {"s: x\n", "s: \"Off\"\n", set("s", "Off")},
		"a value that is syntax":  {"s: x\n", same, set("s", "a\nb: c")},
		"a value on its own line": {"s:\n  tcp\n", "s:\n  TCP\n", set("s", "TCP")},
		"a folded value":          {"s: >-\n  tcp\n", same, set("s", "TCP")},
		"an anchor":               {"s: &a tcp\nt: *a\n", same, set("s", "TCP")},
		"an alias":                {"t: &a {p: tcp}\ns: *a\n", same, set("s.p", "TCP")},
		"a SOPS file":             {"s: tcp\nsops: {mac: x}\n", same, set("s", "TCP")},

		"out, where it stands": {"s:\n  a:\n    b: 1\n    c: # why\n      d: |\n        x\n\n        y\n  e: 2\n", "s:\n  a:\n    b: 1\n  c: # why\n    d: |\n      x\n\n      y\n  e: 2\n", move("s.a.c", "s.c")},
		"out, past others":     {"s:\n  a:\n    c:\n    - 1\n    # on b\n    b: 1\n", "s:\n  a:\n    # on b\n    b: 1\n  c:\n  - 1\n", move("s.a.c", "s.c")},
		"out of an item":       {"s:\n  l:\n  - c: 1\n    b: 2\n", "s:\n  l:\n  - b: 2\n  c: 1\n", move("s.l.0.c", "s.c")},
		"all of an item":       {"s:\n  l:\n  - c: 1\n", same, move("s.l.0.c", "s.c")},
		"in, where it stands":  {"s:\n  l:\n  - b: 2\n\n  c: 1\n", "s:\n  l:\n  - b: 2\n\n    c: 1\n", move("s.c", "s.l.0.c")},
		"in, from above":       {"s:\n  c: 1\n  l:\n  - b: 2\n", "s:\n  l:\n  - b: 2\n    c: 1\n", move("s.c", "s.l.0.c")},
		"in, from below":       {"s:\n  a:\n    b: 2\n  d: 3\n  c: 1\n", "s:\n  a:\n    b: 2\n    c: 1\n  d: 3\n", move("s.c", "s.a.c")},
		"into an empty key":    {"s:\n    a:\n    c: 1\n", "s:\n    a:\n        c: 1\n", move("s.c", "s.a.c")},
		"into a new key":       {"s:\n  c: 1\n  d: 2\n", "s:\n  a:\n    c: 1\n  d: 2\n", move("s.c", "s.a.c")},
		"into one of two":      {"s:\n  l:\n  - b: 2\n  - b: 3\n  c: 1\n", same, move("s.c", "s.l.0.c")},
		"into an anchor":       {"s:\n  a: &a\n    b: 1\n  c: 1\nt: *a\n", same, move("s.c", "s.a.c")},
		"into braces":          {"s:\n  a: {b: 1}\n  c: 2\n", "s:\n  a: {b: 1, c: 2}\n", move("s.c", "s.a.c")},
		"out of braces":        {"s:\n  a: {c: 'x, }', b: 1}\n", "s:\n  a: {b: 1}\n  c: 'x, }'\n", move("s.a.c", "s.c")},
		"a comment in braces":  {"s:\n  a: {b: 1, # why\n    c: 2}\n", same, move("s.a.c", "s.c")},
		"into new braces":      {"s: {c: 1}\n", "s: {a: {c: 1}}\n", move("s.c", "s.a.c")},

		"a level less":           {"s:\n  m:\n    a: 1\n    b: 2\nt: 1\n", "s:\n  a: 1\n  b: 2\nt: 1\n", move("s.m", "s")},
		"a level with a comment": {"s:\n  m: # why\n    a: 1\n", "s:\n  # why\n  a: 1\n", move("s.m", "s")},
		"a level in braces":      {"s: {m: {a: 1, b: 2}}\n", "s: {a: 1, b: 2}\n", move("s.m", "s")},
	} {
		for saving, save := range savings {
			want := test.after
			if want == same {
				want = test.before
			}
			if got, _ := mended(t, save(head+test.before), asking(test.edit)); got != save(head+want) {
				t.Errorf("%s, %s: got %q, want %q", name, saving, got, save(head+want))
			}
		}
	}
}

func TestJSONStaysJSON(t *testing.T) {
	const before = `{"apiVersion": "example.com/v1", "kind": "A",
	"s": {
		"a": {
			"b": 1.10,
			"c": [
				"\"}"
			]
		},
		"mode": "0644",
		"x": true
	}
}
`
	const after = `{"apiVersion": "example.com/v1", "kind": "A",
	"s": {
		"a": {
			"b": "1.10"
		},
		"mode": 420,
		"y": true,
		"c": [
			"\"}"
		]
	}
}
`
	got, _ := mended(t, before+before, asking(move("s.a.c", "s.c"), quote("s.a.b"), set("s.mode", int64(0o644)), move("s.x", "s.y")))
	if got != after+after {
		t.Error(got)
	}
}

func TestMovesIntoOneNewKeyTakeTurns(t *testing.T) {
	got, outcome := mended(t, head+"s:\n  a: 1\n  b: 2\n", asking(move("s.a", "s.m.a"), move("s.b", "s.m.b")))
	if got != head+"s:\n  m:\n    a: 1\n    b: 2\n" || len(outcome.Made) != 2 {
		t.Errorf("%d edits give:\n%s", len(outcome.Made), got)
	}
}

func TestTwoAnswersAreNone(t *testing.T) {
	if got, _ := mended(t, head+"s: a\n", asking(set("s", "b"), set("s", "c"))); got != head+"s: a\n" {
		t.Error(got)
	}
}

func TestAnEditThatDoesNotMendIsUndone(t *testing.T) {
	got, outcome := mended(t, head+"t: 1\ns: a\n", func(tree *source.Tree) ([]manifest.Finding, error) {
		findings, err := asking(quote("t"), set("s", "b"))(tree)
		if len(findings) == 0 {
			findings, err = asking(set("s", "a"))(tree)
			findings[0].Edit = nil
		}
		return findings, err
	})
	if got != head+"t: \"1\"\ns: a\n" || len(outcome.Made) != 1 || len(outcome.Undone) != 1 {
		t.Errorf("made %v, undone %v:\n%s", outcome.Made, outcome.Undone, got)
	}
}

func TestDiff(t *testing.T) {
	_, outcome := mended(t, head+"s: tcp # \x61\u202e\n", asking(set("s", "TCP")))
	const want = "--- a/a.yaml\n+++ b/a.yaml\n@@ -1,3 +1,3 @@\n apiVersion: example.com/v1\n kind: A\n-s: tcp # a\\u202e\n+s: TCP # a\\u202e\n"
	if got := outcome.Files[0].Diff(); got != want {
		t.Error(got)
	}
}

func TestDiffShowsNoSecret(t *testing.T) {
	const secretHead, edited = "apiVersion: v1\nkind: Secret\n", "s: tcp\n"
	for name, content := range map[string]string{
		"in the object":       secretHead + "stringData:\n  a: MARK\n" + edited,
		"on the same line":    "{apiVersion: v1, kind: Secret, s: tcp, stringData: {a: MARK}}\n",
		"in a block":          secretHead + "stringData:\n  a: |\n    MARK: MARK\n" + edited,
		"for want of a space": secretHead + "stringData: {\n  a:MARK,\n  MARK\n  }\n" + edited,
		"in a comment":        secretHead + "type: Opaque # MARK\n# a: MARK\n" + edited,
		"above":               secretHead + "data:\n  a: MARK\n---\n" + edited + head,
		"below":               head + edited + "---\ndata: {a: MARK}\n" + secretHead,
		"broken, above":       secretHead + "data:\n  a: [MARK\n---\n" + edited + head,
		"commented out":       head + edited + "---\n# stringData: {a: MARK}\n",
		"misspelt":            "apiVersion: v1\nkind: Secert\ndaat:\n  a: MARK\n" + edited,
		"a chart's values":    head + "spec:\n  values:\n    password: MARK\n" + edited,
	} {
		_, outcome := mended(t, content, asking(set("s", "TCP")))
		if len(outcome.Files) != 1 {
			t.Errorf("%s: nothing is edited", name)
		} else if diff := outcome.Files[0].Diff(); strings.Contains(diff, "MARK") || !strings.Contains(diff, "(hidden)") {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}
