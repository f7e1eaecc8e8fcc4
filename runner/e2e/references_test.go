package e2e_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// Every reference of one sort is broken in the same copy, which keeps the test to a few runs.
// The sorts are apart because a port is not looked for in a target that is missing.
func TestEveryBrokenReferenceInKubePrometheusIsReported(t *testing.T) {
	t.Parallel()
	source := shared(t, "realworld/kube-prometheus/manifests")
	for name, fields := range map[string][]string{
		"names": {
			`RoleBinding (roleRef|subjects\[\d+\])\.name`,
			`(Deployment|DaemonSet|Prometheus|Alertmanager) .*\.(serviceAccountName|configMap\.name|secret\.secretName)`,
			`APIService spec\.service\.name`,
			`Prometheus spec\.alerting\.alertmanagers\[\d+\]\.name`,
		},
		"selectors": {
			` spec\.selector`,
			`NetworkPolicy .*\.podSelector`,
		},
		"ports": {
			`Service spec\.ports\[\d+\]\.targetPort`,
			`Probe\.(httpGet|tcpSocket)\.port`,
			`(ServiceMonitor|Prometheus) spec\.(endpoints|alerting\.alertmanagers)\[\d+\]\.port`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			broken := breaker{fields: regexp.MustCompile("(" + strings.Join(fields, "|") + ")$")}
			dir := tree(t, broken.copyOf(t, source))

			var got []string
			for _, f := range check(t, dir).Findings {
				for _, at := range f.referrers() {
					if place := at.Object.String() + " " + at.Path; f.Category == "references" && !isPlatformMonitor(place) {
						got = append(got, fmt.Sprintf("%s/%s", at.Object.Namespace, place))
					}
				}
			}
			if len(broken.places) < 10 {
				t.Fatalf("only these were broken: %v", broken.places)
			}
			equal(t, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(broken.places)))
		})
	}
}

// referrers returns a finding, and the other places that its one warning stands for.
func (f finding) referrers() []finding {
	others := slices.DeleteFunc(slices.Clone(f.Related), func(other finding) bool { return !strings.HasPrefix(other.Message, "refers to") })
	return append(others, f)
}

// Whether these two Services exist depends on the platform, so the untouched manifests warn too.
var isPlatformMonitor = regexp.MustCompile(`^ServiceMonitor/kube-(scheduler|controller-manager) `).MatchString

// The ports of an operator's pods and of the cluster's own Services are in no manifest.
var hasUnknownPorts = regexp.MustCompile(
	`^(Service/(alertmanager-main|prometheus-k8s)|ServiceMonitor/(coredns|kube-apiserver|kubelet)) .*[pP]ort$`).MatchString

// breaker misspells the fields whose "Kind path" matches, and lists where it did.
type breaker struct {
	fields *regexp.Regexp
	places []string
}

func (b *breaker) copyOf(t *testing.T, dir string) files {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	copied := files{}
	for _, path := range paths {
		var document map[string]any
		if err := yaml.Unmarshal([]byte(read(t, path)), &document); err != nil {
			t.Fatal(err)
		}
		items, isList := document["items"].([]any)
		if !isList {
			items = []any{document}
		}
		for _, item := range items {
			b.visit(item.(map[string]any), item, "")
		}
		text, err := json.Marshal(document)
		if err != nil {
			t.Fatal(err)
		}
		copied[filepath.Base(path)+".json"] = string(text)
	}
	return copied
}

func (b *breaker) visit(object map[string]any, value any, path string) any {
	kind, metadata := object["kind"].(string), object["metadata"].(map[string]any)
	place := fmt.Sprintf("%s/%s %s", kind, metadata["name"], path)
	ownSelector := path == "spec.selector" && (kind == "Deployment" || kind == "DaemonSet")
	if b.fields.MatchString(kind+" "+path) && !ownSelector && !hasUnknownPorts(place) && !isPlatformMonitor(place) {
		if wrong, ok := misspell(value); ok {
			namespace, _ := metadata["namespace"].(string)
			b.places = append(b.places, namespace+"/"+place)
			return wrong
		}
	}
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			value[key] = b.visit(object, child, strings.TrimPrefix(path+"."+key, "."))
		}
	case []any:
		for index, child := range value {
			value[index] = b.visit(object, child, fmt.Sprintf("%s[%d]", path, index))
		}
	}
	return value
}

// misspell changes a name, or one label of a selector. A port number is no reference.
func misspell(value any) (any, bool) {
	switch value := value.(type) {
	case string:
		return value + "x", true
	case map[string]any:
		for _, key := range []string{"matchLabels", "app.kubernetes.io/name", "k8s-app", "component"} {
			if wrong, ok := misspell(value[key]); ok {
				value[key] = wrong
				return value, true
			}
		}
	}
	return nil, false
}
