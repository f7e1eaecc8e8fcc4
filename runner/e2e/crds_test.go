package e2e_test

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	backupCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
  resourceVersion: "7"
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups, shortNames: [bk]}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                keep: {type: integer, maximum: 5}
                targets:
                  description: Where copies go.
                  type: object
                  additionalProperties:
                    type: object
                    required: [url]
                    properties:
                      url: {type: string, description: The bucket.}
                      mode: {type: string, enum: [Full, Incremental], default: Full}
`
	backupOfSeven = "apiVersion: example.com/v1\nkind: Backup\nmetadata: {name: nightly}\nspec:\n  keep: 7\n"
	storedBackups = ".crosscheck/crds/backups.example.com.json"
)

func TestImportedCRDsAreReadUnasked(t *testing.T) {
	dir := tree(t, files{"app.yaml": backupOfSeven})
	equal(t, check(t, dir).Summary.Unvalidated, 1)
	contains(t, run(t, dir, "test").stdout, "Backup", "runner crds import")
	equal(t, check(t, dir, "--enable", "missing-crd").places(isError), []string{"app.yaml:2 missing-crd"})

	contains(t, pipe(t, dir, backupCRD, "crds", "import", "-").stdout, "added      backups.example.com")
	equal(t, check(t, dir).places(isError), []string{"app.yaml:5 crd-schema"})
	contains(t, pipe(t, dir, strings.Replace(backupCRD, `"7"`, `"8"`, 1), "crds", "import").stdout, "0 added, 0 updated, 1 unchanged")

	contains(t, pipe(t, dir, strings.Replace(backupCRD, "maximum: 5", "maximum: 9", 1), "crds", "import", "-").stdout, "0 added, 1 updated")
	equal(t, check(t, dir).Summary, summary{Files: 1, Objects: 1, Sets: 1})
}

func TestImportTakesEverySortOfPath(t *testing.T) {
	chart := "apiVersion: v2\nname: operator\nversion: 1.0.0\n"
	for name, source := range map[string]files{
		"folder":          {"crd.yaml": backupCRD, "sample.yaml": backupOfSeven},
		"kustomization":   {"kustomization.yaml": "resources: [crd.yaml]\n", "crd.yaml": backupCRD},
		"chart's crds":    {"Chart.yaml": chart, "crds/crd.yaml": backupCRD},
		"chart with flag": {"Chart.yaml": chart, "templates/crd.yaml": "{{ if .Values.crds }}\n" + backupCRD + "{{ end }}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			result := run(t, dir, "crds", "import", tree(t, source), "--set", "crds=true")
			equal(t, result.stderr, "")
			contains(t, read(t, dir, storedBackups), `"maximum": 5`)
		})
	}
}

func TestFailedImportLeavesTheStore(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"no CRD":         {backupOfSeven, "holds no CustomResourceDefinition"},
		"broken YAML":    {backupCRD + "  ]\n", "bad.yaml:"},
		"not structural": {strings.Replace(backupCRD, "{type: integer, maximum: 5}", "{}", 1), "not structural"},
		"path as a name": {strings.Replace(backupCRD, "name: backups", "name: ../backups", 1), "its name is not"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tree(t, files{"old.yaml": backupCRD, "new.yaml": strings.Replace(backupCRD, "maximum: 5", "maximum: 9", 1), "bad.yaml": test.text})
			run(t, dir, "crds", "import", "old.yaml")
			before := read(t, dir, storedBackups)

			result := run(t, dir, "crds", "import", "new.yaml", "bad.yaml")
			equal(t, result.exit, 2)
			contains(t, result.stderr, "nothing was imported", test.want)
			equal(t, read(t, dir, storedBackups), before)
		})
	}
}

func TestStoreReadsAFileSavedAsUTF16(t *testing.T) {
	dir := tree(t, files{"app.yaml": backupOfSeven, ".crosscheck/crds/backups.yaml": utf16(t, unicode.UseBOM, backupCRD)})
	equal(t, check(t, dir).places(isError), []string{"app.yaml:5 crd-schema"})
}

func TestDamagedStoreStopsTheRun(t *testing.T) {
	result := run(t, tree(t, files{"app.yaml": backupOfSeven, storedBackups: `{"spec": {"group": "example.com"`}), "test")
	equal(t, result.exit, 2)
	contains(t, result.stderr, "the CRD store is damaged", "backups.example.com.json")
}

func TestImportOverHTTPS(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: only Linux takes trusted certificates from SSL_CERT_FILE")
	}
	pages := http.NewServeMux()
	plain, secure := httptest.NewServer(pages), httptest.NewTLSServer(pages)
	defer plain.Close()
	defer secure.Close()
	pages.HandleFunc("/crds.yaml", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, backupCRD) })
	pages.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!DOCTYPE html><p>CRDs") })
	pages.Handle("/latest", http.RedirectHandler("/crds.yaml", http.StatusFound))
	pages.Handle("/downgrade", http.RedirectHandler(plain.URL+"/crds.yaml", http.StatusFound))

	dir := tree(t, files{"ca.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}))})
	contains(t, run(t, dir, "crds", "import", secure.URL+"/crds.yaml").stderr, "certificate")

	t.Setenv("SSL_CERT_FILE", filepath.Join(dir, "ca.pem"))
	for path, want := range map[string]string{"/absent": "404", "/page": "a web page", "/downgrade": "only https"} {
		result := run(t, dir, "crds", "import", secure.URL+path+"?token=hunter2")
		equal(t, result.exit, 2)
		contains(t, result.stderr, fmt.Sprintf("cannot download %s%s: ", secure.URL, path), want)
	}
	if _, err := os.Stat(filepath.Join(dir, ".crosscheck")); err == nil {
		t.Error("a failed import made a store")
	}
	equal(t, run(t, dir, "crds", "import", secure.URL+"/latest").stderr, "")
	contains(t, read(t, dir, storedBackups), `"kind": "Backup"`)
}

func TestAuthPolicyWithoutTheNameLevel(t *testing.T) {
	policy := `apiVersion: kuadrant.io/v1
kind: AuthPolicy
metadata: {name: toystore}
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: toystore}
  rules:
    authorization:
      opa:
        externalPolicy:
          url: https://policies.example.com/toystore.rego
`
	crds := shared(t, "realworld/kuadrant")
	dir := tree(t, files{"policy.yaml": policy})
	result := check(t, dir, "--crds", crds)
	equal(t, result.places(isError), []string{"policy.yaml:9 unknown-field"})
	contains(t, run(t, dir, "test", "--crds", crds).stdout, "spec.rules.authorization.<name>.opa.externalPolicy")

	named := strings.NewReplacer("      opa:", "      admins:\n       opa:").Replace(policy)
	equal(t, check(t, tree(t, files{"policy.yaml": named}), "--crds", crds).places(isError), nil)
}

func TestExplainAField(t *testing.T) {
	dir := tree(t, files{"crd.yaml": backupCRD})
	equal(t, run(t, dir, "explain", "Backup.spec.targets").stdout, `KIND:     Backup
VERSION:  example.com/v1
FIELD:    Backup.spec.targets <map[string]object>

DESCRIPTION:
    Where copies go.

FIELDS OF Backup.spec.targets.<name>:
  mode <string>
    One of: "Full","Incremental"
    Default: "Full"

  url <string> -required-
    The bucket.
`)
	for topic, want := range map[string]string{
		"bk.spec.targets.url":                           "Backup.spec.targets.<name>.url <string> -required-",
		"backups.spec.targets.s3.url":                   "Backup.spec.targets.<name>.url <string> -required-",
		"deploy.spec.template.spec.containers[0].ports": "containerPort <integer>\n    Number of port",
		"autoscaling/v1/HorizontalPodAutoscaler.spec":   "targetCPUUtilizationPercentage <integer>",
		"Pod.spec.containers.livenessProbe.httpGet":     "HTTPGet specifies",
	} {
		contains(t, run(t, dir, "explain", topic, "--crds", "crd.yaml").stdout, want)
	}
	for topic, want := range map[string]string{
		"Deployment.spec.replica": "did you mean `replicas`?",
		"Deploymnet.spec":         "did you mean `Deployment`?",
		"Gizmo":                   "runner crds import",
		"wrong-typ":               "did you mean `wrong-type`?",
	} {
		result := run(t, dir, "explain", topic)
		equal(t, result.exit, 2)
		contains(t, result.stderr, want)
	}
}
