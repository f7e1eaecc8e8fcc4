package e2e_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// TestRecordedRareUpdates holds the changes that the runner can only warn of, or misses, to a list.
func TestRecordedRareUpdates(t *testing.T) {
	t.Parallel()
	updates, err := verdicts.ReadLines[verdicts.Update](filepath.Join(repoRoot, "testdata", "scenes", "rare-updates.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	score, err := verdicts.Runner{Binary: runnerPath}.ScoreUpdates(t.Context(), updates, verdicts.RecordedVersion)
	if err != nil {
		t.Fatal(err)
	}
	var disputed []string
	for _, each := range score.Disputed {
		disputed = append(disputed, each.Title)
	}
	equal(t, disputed, []string{"Job: {spec: {template: {metadata: {creationTimestamp: null, labels: {}}}}} to {spec: {}}", "Secret: {} to {data: {}}"})
	equal(t, score.Warned, 3)
}

func TestRecordedUpdates(t *testing.T) {
	t.Parallel()
	updates, err := verdicts.ReadLines[verdicts.Update](filepath.Join(repoRoot, "testdata", "scenes", "updates.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	score, err := verdicts.Runner{Binary: runnerPath}.ScoreUpdates(t.Context(), updates, verdicts.RecordedVersion)
	if err != nil || score.Rejected == 0 || score.Warned > 0 {
		t.Fatalf("%s: %v", score, err)
	}
	for _, each := range slices.Concat(score.Missed, score.WronglyRejected) {
		t.Errorf("%s %s: %s", each.ID, each.Change, each.Reason)
	}
}

// changed checks the folder that results from replacing each old text with its new one, against the folder as it was.
func changed(t *testing.T, contents files, replacements []string, args ...string) report {
	t.Helper()
	dir, after := tree(t, files{".crosscheck.yaml": quietConfig}), maps.Clone(contents)
	for name, text := range after {
		after[name] = strings.NewReplacer(replacements...).Replace(text)
	}
	write(t, filepath.Join(dir, "old"), contents)
	write(t, filepath.Join(dir, "new"), after)
	return check(t, dir, append([]string{"new", "--base", "old"}, args...)...)
}

// updates gives each finding of that category as "severity rule".
func (r report) updates() (found []string) {
	for _, finding := range r.Findings {
		if finding.Category == "update" {
			found = append(found, finding.Severity+" "+finding.Rule)
		}
	}
	return found
}

func TestExamplesOfUpdates(t *testing.T) {
	t.Parallel()
	for _, rule := range builtInRules(t) {
		if !rule.NeedsBase() || slices.Contains(withoutExamples, rule.ID) {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			base := rule.Example("base")
			equal(t, changed(t, files{"a.yaml": base}, []string{base, rule.Example("bad")}).updates(), []string{"error " + rule.ID})
			equal(t, changed(t, files{"a.yaml": base}, []string{base, rule.Example("good")}).places(anyFinding), nil)
		})
	}
}

func jobWith(metadata, env string) string {
	return "apiVersion: batch/v1\nkind: Job\nmetadata: {namespace: default, " + metadata + "}\n" +
		"spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'a:1', env: [{name: A, value: '" + env + "'}]}]}}}\n"
}

func viaFlux(spec string, objects ...string) files {
	return files{
		"cluster/apps.yaml": "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps, namespace: flux-system}\n" +
			"spec: {interval: 1m, path: ./apps, sourceRef: {kind: GitRepository, name: flux-system}, " + spec + "}\n",
		"apps/a.yaml": strings.Join(objects, "---\n"),
	}
}

func viaArgo(policy string, objects ...string) files {
	return files{
		"cluster/apps.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: apps, namespace: argocd}\n" +
			"spec: {project: default, source: {repoURL: 'https://example.com/a.git', path: apps}, " +
			"destination: {server: 'https://kubernetes.default.svc', namespace: default}, syncPolicy: {" + policy + "}}\n",
		"apps/a.yaml": strings.Join(objects, "---\n"),
	}
}

func viaHelm(objects ...string) files {
	return files{"chart/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n", "chart/templates/a.yaml": strings.Join(objects, "---\n")}
}

func TestWaysRoundARefusedUpdate(t *testing.T) {
	t.Parallel()
	job := func(annotations string) string { return jobWith("name: a, annotations: {"+annotations+"}", "a") }
	const argoOptions, helmHook = "argocd.argoproj.io/sync-options: ", "helm.sh/hook: pre-upgrade"
	for name, c := range map[string]struct {
		contents files
		// remedy is a part of the error's, and empty if there is none.
		remedy string
	}{
		"kubectl":                 {files{"a.yaml": job("")}, "kubectl replace --force"},
		"a generated name":        {files{"a.yaml": jobWith("generateName: a-", "a")}, ""},
		"Flux":                    {viaFlux("prune: true", job("")), "kustomize.toolkit.fluxcd.io/force: enabled"},
		"Flux with force":         {viaFlux("prune: true, force: true", job("")), ""},
		"Flux's annotation":       {viaFlux("prune: true", job("kustomize.toolkit.fluxcd.io/force: enabled")), ""},
		"Flux only creates":       {viaFlux("prune: true", job("kustomize.toolkit.fluxcd.io/ssa: IfNotPresent")), ""},
		"Flux knows no hooks":     {viaFlux("prune: true", job(helmHook)), "Flux"},
		"Argo CD":                 {viaArgo("", job("kustomize.toolkit.fluxcd.io/force: enabled")), "Force=true,Replace=true"},
		"Argo CD only replaces":   {viaArgo("", job(argoOptions+"Replace=true")), "Force=true,Replace=true"},
		"Argo CD with force":      {viaArgo("", job(argoOptions+"'Force=true,Replace=true'")), ""},
		"Argo CD's hook":          {viaArgo("", job("argocd.argoproj.io/hook: PreSync")), ""},
		"Argo CD's hook stays":    {viaArgo("", job("argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookFailed")), "BeforeHookCreation"},
		"Helm":                    {viaHelm(job("")), "make it a hook"},
		"Helm's hook":             {viaHelm(job(helmHook)), ""},
		"Helm's hook stays":       {viaHelm(job(helmHook + ", helm.sh/hook-delete-policy: hook-failed")), "before-hook-creation"},
		"a random name":           {viaHelm(jobWith("name: a{{ randAlphaNum 5 | lower }}", "a")), ""},
		"a name for each upgrade": {viaHelm(jobWith("name: a{{ .Release.Revision }}", "a")), ""},
		"beside a random value":   {viaHelm(jobWith("name: a", "{{ randAlphaNum 5 }}")), "make it a hook"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := changed(t, c.contents, []string{"a:1", "a:2"})
			if c.remedy == "" {
				equal(t, result.updates(), nil)
				return
			}
			equal(t, result.updates(), []string{"error job-update"})
			contains(t, result.Findings[max(0, slices.IndexFunc(result.Findings, ofRule("job-update")))].Remediation, c.remedy)
		})
	}
}

const claimNamedData = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data, namespace: default, annotations: {}}\n" +
	"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}\n"

func TestUpdatesThatAreNotCertain(t *testing.T) {
	t.Parallel()
	const encrypted = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nimmutable: true\nstringData: {a: 'ENC[AES256_GCM,data:one]'}\nsops: {mac: a}\n"
	const variables = "prune: true, postBuild: {substituteFrom: [{kind: Secret, name: elsewhere}]}"
	for name, c := range map[string]struct {
		contents     files
		replacements []string
		want         []string
	}{
		"a random value":        {viaHelm(jobWith("name: a", "{{ randAlphaNum 5 }}")), []string{"apiVersion: batch", "# {{ randAlphaNum 3 }}\napiVersion: batch"}, nil},
		"an encrypted value":    {files{"a.yaml": encrypted}, []string{"data:one", "data:two"}, nil},
		"an encrypted key":      {files{"a.yaml": encrypted}, []string{"{a: 'ENC", "{b: 'ENC"}, []string{"error immutable-data"}},
		"a variable":            {viaFlux(variables, jobWith("name: a", "a")), []string{"a:1", "${IMAGE}"}, nil},
		"a base with errors":    {files{"a.yaml": strings.Replace(jobWith("name: a", "a"), "Never", "Nevr", 1)}, []string{"Nevr", "Never"}, []string{"warning job-update"}},
		"a Job that cleans up":  {files{"a.yaml": strings.Replace(jobWith("name: a", "a"), "spec: {", "spec: {ttlSecondsAfterFinished: 9, ", 1)}, []string{"a:1", "a:2"}, []string{"warning job-update"}},
		"a claim that's forced": {viaFlux("prune: true, force: true", claimNamedData), []string{"2Gi", "1Gi"}, []string{"warning claim-update"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			equal(t, changed(t, c.contents, c.replacements).updates(), c.want)
		})
	}
}

func TestPruning(t *testing.T) {
	t.Parallel()
	other := "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: default}\n"
	claim := func(annotation string) string { return strings.Replace(claimNamedData, "{}", "{"+annotation+"}", 1) }
	listed := viaFlux("prune: true", claimNamedData)
	listed["apps/b.yaml"], listed["apps/kustomization.yaml"] = other, "resources:\n- a.yaml\n- b.yaml\n"
	rename := []string{"name: data", "name: store"}
	for name, c := range map[string]struct {
		contents     files
		replacements []string
		warns        bool
	}{
		"kubectl":               {files{"a.yaml": claimNamedData}, rename, false},
		"Flux":                  {viaFlux("prune: true", claimNamedData), rename, true},
		"Flux, commented out":   {listed, []string{"- a.yaml", "# - a.yaml"}, true},
		"Flux without prune":    {viaFlux("prune: false", claimNamedData), rename, false},
		"Flux told to keep it":  {viaFlux("prune: true", claim("kustomize.toolkit.fluxcd.io/prune: disabled")), rename, false},
		"Flux cannot build":     {viaFlux("prune: true", claimNamedData), []string{"kind: PersistentVolumeClaim", "kind: [x"}, false},
		"Argo CD":               {viaArgo("automated: {prune: true}", claimNamedData), rename, true},
		"Argo CD without prune": {viaArgo("automated: {}", claimNamedData), rename, false},
		"Argo CD told to keep":  {viaArgo("automated: {prune: true}", claim("argocd.argoproj.io/sync-options: Prune=false")), rename, false},
		"Helm":                  {viaHelm(claimNamedData, other), rename, true},
		"Helm told to keep it":  {viaHelm(claim("helm.sh/resource-policy: keep"), other), rename, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			equal(t, changed(t, c.contents, c.replacements).updates(), map[bool][]string{true: {"warning pruned-data"}}[c.warns])
		})
	}
}

func TestOwnRulesReadTheOldObject(t *testing.T) {
	t.Parallel()
	policy := tree(t, files{"rule.rego": `package policy.frozen

findings contains {"msg": sprintf("was %v", [input.oldObject.metadata.annotations])} if input.oldObject.kind
`})
	result := changed(t, files{"a.yaml": claimNamedData, "b.yaml": configMapNamed("one")}, []string{"name: one", "name: two"}, "--policy", policy)
	equal(t, result.places(anyFinding), []string{"new/a.yaml:1 frozen"})
}
