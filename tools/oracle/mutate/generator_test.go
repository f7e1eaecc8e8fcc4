package mutate

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func testSeeds() []object {
	container := object{"name": "app", "tty": true, "ports": []any{object{"containerPort": json.Number("80")}}}
	return []object{
		{"apiVersion": "v1", "kind": "Pod", "metadata": object{"name": "a", "labels": object{"app": "a"}}, "spec": object{"containers": []any{container}}},
		{"apiVersion": "v1", "kind": "PodTemplate", "template": object{"spec": object{"containers": []any{object{"name": "b", "image": "b"}}}}},
	}
}

func generate(seeds []object, number uint64) []Mutant {
	pod := &schema{Properties: map[string]*schema{"status": {Type: "object"}}}
	pod.Kinds = []struct{ Group, Version, Kind string }{{Version: "v1", Kind: "Pod"}}
	generator := NewGenerator(seeds, Schemas{Definitions: map[string]*schema{"Pod": pod}}, number)
	mutants := make([]Mutant, 1000)
	for index := range mutants {
		mutants[index] = generator.Next()
		generator.Accept(mutants[index])
	}
	return mutants
}

func TestTheNumberDecidesTheMutants(t *testing.T) {
	first := generate(testSeeds(), 1)
	if !reflect.DeepEqual(first, generate(testSeeds(), 1)) {
		t.Error("one number gave two results")
	}
	if reflect.DeepEqual(first, generate(testSeeds(), 2)) {
		t.Error("two numbers gave one result")
	}
}

func TestEveryMutationIsUsedAndSeedsStayIntact(t *testing.T) {
	seeds, used := testSeeds(), map[string]bool{}
	for _, mutant := range generate(seeds, 1) {
		for name := range strings.SplitSeq(mutant.Family, "+") {
			used[name] = true
		}
	}
	for _, each := range weightedMutations {
		if !used[each.name] {
			t.Errorf("%s was never applied", each.name)
		}
	}
	if diff := cmp.Diff(testSeeds(), seeds); diff != "" {
		t.Errorf("the seeds changed:\n%s", diff)
	}
}
