package e2e_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// secretSeeds hold MARK wherever a Secret's value is written, and BASE64 for it in that encoding.
var secretSeeds = []files{
	{"s.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ntype: Opaque\nstringData:\n  password: MARK\n  other: a-MARK\n"},
	{"s.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  password: BASE64\n"},
	{"s.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {user: app, password: MARK}\n"},
	{"s.json": `{"apiVersion": "v1",` + "\n" + `"kind": "Secret", "metadata": {"name": "db"},` + "\n" + `"stringData": {"password": "MARK"}}`},
	{
		"kustomization.yaml": "secretGenerator:\n- name: db\n  envs: [db.env]\n  literals:\n  - token=MARK\n",
		"db.env":             "USER=app\npassword=MARK\n",
	},
	{
		"kustomization.yaml": "resources: [s.yaml]\npatches:\n- path: p.yaml\n",
		"s.yaml":             "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  user: MARK\n",
		"p.yaml":             "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: MARK\n",
	},
	{
		"kustomization.yaml": "resources: [s.yaml, a.yaml]\nreplacements:\n- source: {kind: Secret, name: db, fieldPath: stringData.password}\n" +
			"  targets: [{select: {kind: Pod}, fieldPaths: [metadata.labels.a, spec.serviceAccountName]}]\n",
		"s.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: MARK_\n",
		"a.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}, spec: {serviceAccountName: a, containers: [{name: a, image: a}]}}",
	},
	{
		"Chart.yaml":  "{apiVersion: v2, name: db, version: 1.0.0}",
		"values.yaml": "db:\n  password: MARK\n",
		"templates/s.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: {{ .Values.db.password }}\n" +
			"  quoted: {{ tpl .Values.db.password . | quote }}\n",
	},
	{
		"Chart.yaml":       "{apiVersion: v2, name: db, version: 1.0.0}",
		"values.yaml":      "passwords: MARK\n",
		"templates/s.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n{{ range .Values.passwords }}\n  a: {{ . }}\n{{ end }}\n",
	},
}

// slips each change one line as a hurried hand would.
var slips = []func(line string) string{
	func(string) string { return "" },
	func(line string) string { return line + line },
	func(line string) string { return "  " + line },
	func(line string) string { return "\t" + line },
	func(line string) string { return strings.TrimPrefix(line, "  ") },
	func(line string) string { return strings.TrimSuffix(line, "\n") + " " },
	func(line string) string {
		return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(line), "mark", "MARK"), "base64", "BASE64")
	},
	strings.NewReplacer(": MARK", ":MARK", ": BASE64", ":BASE64").Replace,
	strings.NewReplacer(": ", "=").Replace,
	strings.NewReplacer("=", ": ").Replace,
	strings.NewReplacer("=", " ").Replace,
	strings.NewReplacer("Secret", "Secert", "ata", "aat").Replace,
	strings.NewReplacer("MARK", "*MARK").Replace,
	strings.NewReplacer("MARK", "&MARK").Replace,
	strings.NewReplacer("MARK", "!MARK").Replace,
	strings.NewReplacer("MARK", "!!int MARK").Replace,
	strings.NewReplacer("MARK", "{MARK}").Replace,
	strings.NewReplacer("MARK", "{{MARK}}").Replace,
	strings.NewReplacer("MARK", "'{{ MARK'").Replace,
	strings.NewReplacer("MARK", "[MARK").Replace,
	strings.NewReplacer("MARK", `"MARK`).Replace,
	strings.NewReplacer("MARK", "a,MARK").Replace,
	strings.NewReplacer("MARK", "a: MARK").Replace,
	strings.NewReplacer("MARK", "a\nMARK").Replace,
	strings.NewReplacer("MARK", "MARK\xe9", "BASE64", "MARK!").Replace,
}

// brokenSecrets returns folders that each have one slip and a marker of their own, so that hiding one does not hide another.
func brokenSecrets(random *rand.Rand, count int) (all files, markers map[string]string) {
	all, markers = files{}, map[string]string{}
	for len(markers) < count {
		seed, folder := maps.Clone(secretSeeds[random.IntN(len(secretSeeds))]), fmt.Sprint("case", len(markers))
		name := slices.Sorted(maps.Keys(seed))[random.IntN(len(seed))]
		lines := slices.Collect(strings.Lines(seed[name]))
		at := random.IntN(len(lines))
		slipped := slips[random.IntN(len(slips))](lines[at])
		if slipped == lines[at] {
			continue
		}
		lines[at] = slipped
		seed[name], markers[folder] = strings.Join(lines, ""), fmt.Sprintf("q%011x", random.Uint64()>>20)
		plant := strings.NewReplacer("name: db", "name: "+folder, "MARK", markers[folder], "BASE64", base64.StdEncoding.EncodeToString([]byte(markers[folder])))
		for name, text := range seed {
			all[folder+"/"+name] = plant.Replace(text)
		}
	}
	return all, markers
}

func TestNoCommandPrintsASecret(t *testing.T) {
	t.Parallel()
	contents, markers := brokenSecrets(rand.New(rand.NewPCG(1, 2)), 400)
	// A slip that can be mended, so that a diff of that shows the lines around it.
	for name, text := range contents {
		if strings.HasSuffix(name, "/s.yaml") && len(name)%2 == 0 {
			contents[name] = strings.Replace(text, "\nstringData", "\nimmutable: \"false\"\nstringData", 1)
		}
	}
	dir, reports := tree(t, contents), t.TempDir()
	test := []string{"test", "--verbose"}
	formats := []string{"text", "json", "sarif", "github", "gitlab", "junit", "tap", "table", "markdown"}
	for _, format := range formats {
		test = append(test, "--format", format, "--output", filepath.Join(reports, format))
	}
	printed := map[string]string{}
	for _, command := range [][]string{
		{"diff", "--base", t.TempDir()}, {"diff", "--base", t.TempDir(), "--format", "markdown"}, {"test", "--base", dir},
		{"diff", tree(t, nil), "--base", dir}, {"test", "--base", t.TempDir(), "--format", "markdown"}, {"fix", "--dry-run"},
		test, {"baseline", "--output", "/dev/stdout"}, {"render"}, {"topology", "--format", "html"}, {"topology", "--format", "tree"},
		{"fix"},
	} {
		result := run(t, dir, command...)
		if result.exit > 1 {
			t.Fatalf("%v: %s", command, result.stderr)
		}
		printed[command[0]] += result.stdout + result.stderr
	}
	for _, format := range formats {
		printed[format] = read(t, reports, format)
	}
	contains(t, printed["text"], "(hidden)", "unreadable-input", "kustomize-build", "helm-render")
	contains(t, printed["fix"], "+immutable: false", "password: (hidden)", "fixed: ")
	for folder, marker := range markers {
		forms := []string{marker[:8], base64.StdEncoding.EncodeToString([]byte(marker))[:12], strings.Trim(fmt.Sprintf("%d", []byte(marker[:6])), "[]")}
		for _, output := range slices.Sorted(maps.Keys(printed)) {
			text := printed[output]
			if i := slices.IndexFunc(forms, func(form string) bool { return strings.Contains(text, form) }); i >= 0 {
				at := strings.Index(text, forms[i])
				t.Errorf("%s shows the value in %s: %q", output, folder, text[max(0, at-200):min(len(text), at+60)])
				break
			}
		}
	}
}

func TestABaselineThatHoldsASecretStillMatches(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"s.yaml":             "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password:hunter2}\n",
		"c/Chart.yaml":       "{apiVersion: v2, name: c, version: 1.0.0}",
		"c/values.yaml":      "password: hunter2\n",
		"c/templates/s.yaml": `{{ fail (print "weak: " .Values.password) }}`,
	})
	recorded := run(t, dir, "baseline", "--output", "/dev/stdout").stdout
	contains(t, recorded, "password:(hidden)", "weak: (hidden)")
	write(t, dir, files{"new.baseline": recorded, "old.baseline": strings.ReplaceAll(recorded, "(hidden)", "hunter2")})
	for _, baseline := range []string{"new.baseline", "old.baseline"} {
		equal(t, check(t, dir, "--baseline", baseline).places(anyFinding), nil)
	}
}
