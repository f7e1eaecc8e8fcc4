package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Tree is files by their paths, with what a run that does all of its work reports of them.
type Tree struct {
	Files map[string]string
	// Findings is the least number, and counts suppressed ones too.
	Objects, Findings int
}

// Write puts the tree into dir.
func (t Tree) Write(dir string) error {
	for name, text := range t.Files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Shape is one way in which input can grow.
type Shape struct {
	// Name says what the size counts.
	Name string
	// Size is large enough that a tenfold one shows work that is quadratic.
	Size int
	Make func(size int) (Tree, error)
}

// Plain is apps with a file each, in 20 namespaces.
var Plain = Shape{"objects, a file for each app", 5_000, objects(Fleet{Namespaces: 20})}

// Shapes are those whose growth is measured.
var Shapes = []Shape{
	Plain,
	{"objects in one namespace", 2_000, objects(Fleet{Namespaces: 1})},
	{"objects in one file", 2_000, objects(Fleet{Namespaces: 20, Layout: OneFile})},
	{"objects that all have a fault", 1_000, objects(Fleet{Namespaces: 1, Faulty: true})},
	{"objects in overlays of one base", 400, objects(Fleet{Namespaces: 1, Layout: Overlays})},
	{"objects in one Kustomize build", 1_000, objects(Fleet{Namespaces: 20, Layout: OneBuild})},
	{"ports on one Service", 300, ports},
	{"`ignore` entries, each with a finding", 500, ignores},
	{"nested folders, each with a file", 100, depth},
	{"loose files beside a chart's templates", 100, besideChart},
	{"keys that a ConfigMap lacks, each mounted", 300, missingKeys},
	{"Flux Kustomizations that wait for others", 200, fluxKustomizations},
	{"HelmReleases, each of another repository", 200, remoteReleases},
	{"Argo CD Applications that nothing applies", 200, looseApplications},
}

func objects(fleet Fleet) func(int) (Tree, error) {
	return func(size int) (Tree, error) {
		fleet.Objects = size
		return fleet.Tree()
	}
}

// lines gives a line for each number below count.
func lines(count int, format string) string {
	var text strings.Builder
	for index := range count {
		fmt.Fprintf(&text, format+"\n", index)
	}
	return text.String()
}

// faultyConfigMap has one finding.
func faultyConfigMap(index int) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-%d\n  namespace: shop\ndata:\n  bad key: x\n", index)
}

// ports leads each of a Service's ports to a container's by name. One more leads nowhere.
func ports(size int) (Tree, error) {
	text := `apiVersion: v1
kind: Pod
metadata: {name: relay, namespace: shop, labels: {app: relay}}
spec:
  containers:
    - name: relay
      image: example.com/relay:1.0.0
      ports:
` + lines(size, "        - {name: port-%[1]d, containerPort: 1%04[1]d}") + `---
apiVersion: v1
kind: Service
metadata: {name: relay, namespace: shop}
spec:
  selector: {app: relay}
  ports:
` + lines(size+1, "    - {name: port-%[1]d, port: 1%04[1]d, targetPort: port-%[1]d}")
	return Tree{Files: map[string]string{"relay.yaml": text}, Objects: 2, Findings: 1}, nil
}

// ignores excuses each finding with an entry of its own, by name and by path in turn.
func ignores(size int) (Tree, error) {
	files, entries := map[string]string{}, make([]string, size)
	for index := range size {
		files[fmt.Sprintf("k8s/settings-%d.yaml", index)] = faultyConfigMap(index)
		subject := []string{"names: [settings-%d]", "paths: [k8s/settings-%d.yaml]"}[index%2]
		entries[index] = fmt.Sprintf("  - {reason: known, rules: [config-data], "+subject+"}\n", index)
	}
	files[".crosscheck.yaml"] = "ignore:\n" + strings.Join(entries, "")
	return Tree{Files: files, Objects: size, Findings: size}, nil
}

func depth(size int) (Tree, error) {
	files := map[string]string{}
	for index := range size {
		files[strings.Repeat("d/", index+1)+"settings.yaml"] = faultyConfigMap(index)
	}
	return Tree{Files: files, Objects: size, Findings: size}, nil
}

// besideChart has as many templates as loose files.
func besideChart(size int) (Tree, error) {
	files := map[string]string{"shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n"}
	for index := range size {
		files[fmt.Sprintf("shop/extra/settings-%d.yaml", index)] = faultyConfigMap(index)
		files[fmt.Sprintf("shop/templates/settings-%d.yaml", index)] = fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-%d\n", index)
	}
	return Tree{Files: files, Objects: 2 * size, Findings: size}, nil
}

// missingKeys has a volume for each key, and every one is misspelt.
func missingKeys(size int) (Tree, error) {
	text := `apiVersion: v1
kind: Pod
metadata: {name: relay, namespace: shop}
spec:
  containers:
    - name: relay
      image: example.com/relay:1.0.0
      volumeMounts:
` + lines(size, "        - {name: volume-%[1]d, mountPath: /etc/%[1]d}") + "  volumes:\n" +
		lines(size, "    - {name: volume-%[1]d, configMap: {name: relay, items: [{key: settings-%[1]d, path: file}]}}") + `---
apiVersion: v1
kind: ConfigMap
metadata: {name: relay, namespace: shop}
data:
` + lines(size, "  setting-%d: x")
	return Tree{Files: map[string]string{"relay.yaml": text}, Objects: 2, Findings: size}, nil
}
