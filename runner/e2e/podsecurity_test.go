package e2e_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	psapi "k8s.io/pod-security-admission/api"
	pspolicy "k8s.io/pod-security-admission/policy"
)

// podSecurityControls maps the admission library's reasons to the controls that our messages name.
var podSecurityControls = map[string]string{
	"allowPrivilegeEscalation != false": "Privilege Escalation",
	"forbidden AppArmor profile":        "AppArmor",
	"forbidden AppArmor profiles":       "AppArmor",
	"forbidden sysctls":                 "Sysctls",
	"host namespaces":                   "Host Namespaces",
	"hostPath volumes":                  "HostPath Volumes",
	"hostPort":                          "Host Ports",
	"hostProcess":                       "HostProcess",
	"non-default capabilities":          "Capabilities",
	"privileged":                        "Privileged Containers",
	"probe or lifecycle host":           "Host Probes and Lifecycle Hooks",
	"procMount":                         "/proc Mount Type",
	"restricted volume types":           "Volume Types",
	"runAsNonRoot != true":              "Running as Non-root",
	"runAsUser=0":                       "Running as Non-root User",
	"seLinuxOptions":                    "SELinux",
	"seccompProfile":                    "Seccomp",
	"unrestricted capabilities":         "Capabilities",
}

var namedControl = regexp.MustCompile(`against the (.+) control of`)

func TestPodSecurityAgreesWithAdmission(t *testing.T) {
	t.Parallel()
	const podsPerNamespace = 25
	evaluator, err := pspolicy.NewEvaluator(pspolicy.DefaultChecks(), nil)
	if err != nil {
		t.Fatal(err)
	}
	generator := securityFuzzer{rand.New(rand.NewPCG(1, 2))}

	var objects []any
	want, seen := map[string]bool{}, map[string]bool{}
	for _, standard := range podSecurityStandards() {
		namespace := enforcingNamespace(standard)
		objects = append(objects, namespace)
		for index := range podsPerNamespace {
			pod := generator.pod(namespace.Name, fmt.Sprintf("pod-%d", index))
			objects = append(objects, pod)
			for _, result := range evaluator.EvaluatePod(standard, &pod.ObjectMeta, &pod.Spec) {
				if !result.Allowed {
					want[pod.Namespace+"/"+pod.Name+": "+podSecurityControls[result.ForbiddenReason]] = true
					seen[result.ForbiddenReason] = true
				}
			}
		}
	}
	list, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
	if err != nil {
		t.Fatal(err)
	}

	got := map[string]bool{}
	only := []string{"--disable", "invalid", "--disable", "reliability", "--disable", "security", "--enable", "pod-security-enforce"}
	for _, found := range check(t, tree(t, files{"pods.json": string(list)}), only...).Findings {
		if control := namedControl.FindStringSubmatch(found.Message); control != nil {
			got[found.Object.Namespace+"/"+found.Object.Name+": "+control[1]] = true
		}
	}
	equal(t, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))

	// The pods must break every control, or agreement would prove little.
	equal(t, slices.Sorted(maps.Keys(seen)), slices.Sorted(maps.Keys(podSecurityControls)))
}

// podSecurityStandards lists both levels at the latest version, and on each side of every change to a control.
func podSecurityStandards() []psapi.LevelVersion {
	minors := map[int]bool{}
	for _, control := range pspolicy.DefaultChecks() {
		for _, revision := range control.Versions {
			minor := revision.MinimumVersion.Minor()
			minors[minor], minors[max(minor-1, 0)] = true, true
		}
	}
	var standards []psapi.LevelVersion
	for _, level := range []psapi.Level{psapi.LevelBaseline, psapi.LevelRestricted} {
		standards = append(standards, psapi.LevelVersion{Level: level, Version: psapi.LatestVersion()})
		for _, minor := range slices.Sorted(maps.Keys(minors)) {
			standards = append(standards, psapi.LevelVersion{Level: level, Version: psapi.MajorMinorVersion(1, minor)})
		}
	}
	return standards
}

func enforcingNamespace(standard psapi.LevelVersion) corev1.Namespace {
	level, version := string(standard.Level), standard.Version.String()
	return corev1.Namespace{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{
			Name:   level + "-" + strings.ReplaceAll(version, ".", "-"),
			Labels: map[string]string{psapi.EnforceLevelLabel: level, psapi.EnforceVersionLabel: version},
		},
	}
}
