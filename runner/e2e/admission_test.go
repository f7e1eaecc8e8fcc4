package e2e_test

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// knownDifferences gives, by scene id, the reason why the runner does not judge as the cluster did.
var knownDifferences = map[string]string{
	"9ef5466b": "a warning: the second Job starts once the first has finished",
	"218e3756": "a warning: the policy reads a node port, which the cluster chooses",
	"471e43b1": "a warning: most clusters have a default StorageClass that no manifest shows",
	"757b4a11": "a warning: a match condition reads the requesting user",
	"2d706f37": "a gap: the parameters may be in a namespace that the set does not create",
	"26272328": "a gap: the only parameters that fail are the ConfigMap that the cluster adds",
	"ec6a1c5a": "an error: the workload is created before the policy, which refuses every later change to it",
	"acf85c82": "an error: the controller moves a StatefulSet's claims to the front of the volumes, and the policy reads the first",
}

func TestRecordedAdmission(t *testing.T) {
	t.Parallel()
	scenes, err := verdicts.ReadLines[verdicts.Scene](filepath.Join(repoRoot, "testdata", "scenes", "admission.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	score, err := verdicts.Runner{Binary: runnerPath}.ScoreScenes(t.Context(), scenes, verdicts.RecordedVersion)
	if err != nil || score.Rejected == 0 || score.Accepted == 0 {
		t.Fatalf("%s: %v", score, err)
	}
	t.Log(score)
	unmet := maps.Clone(knownDifferences)
	for _, each := range slices.Concat(score.Missed, score.WronglyRejected) {
		if delete(unmet, each.ID); knownDifferences[each.ID] == "" {
			t.Errorf("%s %s: %s", each.ID, each.Change, each.Reason)
		}
	}
	for id := range unmet {
		t.Errorf("%s does not differ: take it off the list", id)
	}
}

func TestASetHasItsOwnVersion(t *testing.T) {
	t.Parallel()
	result := check(t, tree(t, files{
		".crosscheck.yaml": "kubernetesVersion: '1.31'\nsets:\n- {name: old, paths: [app], kubernetesVersion: '1.29'}\n- {name: new, paths: [app]}\n",
		"app/Chart.yaml":   "apiVersion: v2\nname: app\nversion: 1.0.0\n",
		"app/templates/a.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: 'minor-{{ .Capabilities.KubeVersion.Minor }}'}\n" +
			"spec: {ports: [{port: 80}], trafficDistribution: PreferClose}\n",
	}))
	equal(t, result.places(isError), []string{"app/templates/a.yaml:4 unknown-field"})
	found := result.Findings[max(0, slices.IndexFunc(result.Findings, isError))]
	equal(t, found.Object.String(), "Service/minor-29")
	contains(t, found.Message, "needs Kubernetes 1.31")
}

func TestOwnExportDoublesNoFinding(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"k8s/a.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: 'a:1', volumeMounts: [{name: absent, mountPath: /a}]}]}\n"})
	inPod := func(found finding) bool { return found.Location.File == "k8s/a.yaml" }
	before := check(t, dir, "k8s").places(inPod)
	equal(t, run(t, dir, "export", "gatekeeper", "--output", "k8s/gatekeeper").exit, 0)
	equal(t, check(t, dir, "k8s").places(inPod), before)
}
