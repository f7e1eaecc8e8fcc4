package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/tools/fleet"
)

// isolate moves an example's objects into namespaces of its own, so that many examples can share a set.
func isolate(t *testing.T, example, suffix string) string {
	t.Helper()
	var documents []string
	for _, object := range parse.Manifests("example", []byte(example)).Objects {
		metadata, _ := object.Value["metadata"].(map[string]any)
		switch {
		case object.Kind == "Namespace":
			metadata["name"] = object.Name + suffix
		case object.Namespace == "" && !slices.Contains(kube.ClusterScopedKinds(), object.GroupKind()):
			metadata["namespace"] = "default"
		case object.Namespace == "" && strings.HasPrefix(suffix, "-good") && object.Name != "":
			metadata["name"] = "good-" + object.Name
		}
		// What it applies is a gap to the runner, and must not be able to supply the other examples' namespaces.
		if object.Is("kustomize.toolkit.fluxcd.io", "Kustomization") {
			manifest.Map(object.Value, "spec")["targetNamespace"] = "target" + suffix
		}
		renameNamespaces(object.Value, suffix)
		text, err := yaml.Marshal(object.Value)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, string(text))
	}
	return strings.Join(documents, "---\n")
}

func renameNamespaces(value any, suffix string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			renameNamespaces(item, suffix)
		}
	case map[string]any:
		for _, field := range value {
			renameNamespaces(field, suffix)
		}
		if name, isText := value["namespace"].(string); isText {
			value["namespace"] = name + suffix
		}
	}
}

// TestHostsAgree is by far the longest test. The name of its file makes it one of the first to start.
func TestHostsAgree(t *testing.T) {
	t.Parallel()
	rules := slices.DeleteFunc(builtInRules(t), func(rule *catalog.Rule) bool {
		return rule.Style == catalog.Native || rule.NeedsBase() || rule.NeedsDeployer
	})
	// One set holds them all, since gator takes half a minute just to load the templates.
	dir := tree(t, files{".crosscheck.yaml": asJSON(t, enabling(t, rules...))})
	if err := (fleet.Fleet{Objects: 24, Namespaces: 2}).Write(filepath.Join(dir, "k8s")); err != nil {
		t.Fatal(err)
	}
	written := map[string]bool{}
	for index, rule := range rules {
		for _, kind := range []string{"bad", "good"} {
			// The named checks of a rule share its examples.
			if example := rule.Example(kind); !written[example] {
				written[example] = true
				write(t, dir, files{"k8s/" + rule.ID + "." + kind + ".yaml": isolate(t, example, fmt.Sprint("-", kind, index))})
			}
		}
	}
	compareHosts(t, dir, rules)
}

func compareHosts(t *testing.T, dir string, rules []*catalog.Rule) {
	t.Helper()
	want := runnerVerdicts(t, dir, "--disable", "schema", "--disable", "duplicate-object")
	export(t, dir, "conftest")
	got := conftestVerdicts(t, dir, "--combine")
	for _, lowered := range want {
		// A gap makes a warning of what is an error to a host that knows of none.
		if i := slices.Index(got, verdict{lowered.Subject, "error", clauseOnGaps.ReplaceAllString(lowered.Message, ""), lowered.Path}); i >= 0 && clauseOnGaps.MatchString(lowered.Message) {
			got[i].Severity = "warning"
		}
	}
	want = without(clauseOnGaps, want)
	equal(t, sorted(got), want)

	export(t, dir, "gatekeeper", "--sync-secrets")
	var admitted []verdict
	for _, rule := range rules {
		if _, err := os.Stat(filepath.Join(dir, "gatekeeper", "templates", rule.ID+".yaml")); err != nil {
			equal(t, rule.Category, "invalid")
			continue
		}
		before := len(admitted)
		for _, found := range want {
			if len(rule.Needs) > 0 {
				found.Severity = "warning"
			}
			// At admission a rule for every kind leaves out what controllers write.
			if found.rule() == rule.ID && (!slices.Contains(rule.Kinds, catalog.AnyKind) || !byControllers.MatchString(found.Subject)) {
				admitted = append(admitted, found)
			}
		}
		if len(admitted) == before && !slices.Contains(lostInIsolation, rule.ID) {
			t.Errorf("no example makes %s report", rule.ID)
		}
	}
	equal(t, gatorVerdicts(t, dir), without(hintFromAfar, admitted))
}

// Only the runner knows of gaps, and Gatekeeper does not search other namespaces for what was meant.
var (
	clauseOnGaps = regexp.MustCompile(`; something that is not seen may supply it`)
	hintFromAfar = regexp.MustCompile(`; the nearest is \w+ "[^"]*" in namespace "[^"]*"$`)
)

func without(clause *regexp.Regexp, verdicts []verdict) (shorter []verdict) {
	for _, each := range verdicts {
		each.Message = clause.ReplaceAllString(each.Message, "")
		shorter = append(shorter, each)
	}
	return sorted(shorter)
}

var byControllers = regexp.MustCompile(`: (Lease|CertificateSigningRequest|ResourceSlice) `)

// lostInIsolation are the rules whose bad examples stop being bad once they are given namespaces.
var lostInIsolation = []string{"use-namespace"}
