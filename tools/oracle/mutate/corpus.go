package mutate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Fields that hold the same type, or nearly, and so may lend each other values.
var alike = map[string]string{
	"initContainers": "containers", "ephemeralContainers": "containers",
	"livenessProbe": "probe", "readinessProbe": "probe", "startupProbe": "probe",
	"postStart": "hook", "preStop": "hook",
	"podAntiAffinity": "podAffinity", "scaleDown": "scaleUp",
	"limits": "requests", "from": "to", "egress": "ingress",
}

// Maps in which one key means as much as another.
var freeKeys = []string{"labels", "matchLabels", "nodeSelector", "data"}

// A site is a place in a seed.
type site struct {
	seed object
	at   path
}

// A corpus is the seeds, indexed by what their fields mean.
type corpus struct {
	// sites are grouped by meaning, so that a rare field is changed as often as a common one.
	sites    map[string][]site
	meanings []string
	// values holds the distinct values seen, by the field's meaning and by its bare name.
	values map[string][]any
	seen   map[string]bool
	// workloads are the pod specs.
	workloads []site
}

func newCorpus(seeds []object) *corpus {
	c := &corpus{sites: map[string][]site{}, values: map[string][]any{}, seen: map[string]bool{}}
	for _, seed := range seeds {
		c.learn(meaning(seed, nil), seed)
		for _, at := range pathsBelow(seed, nil) {
			key := meaning(seed, at)
			if c.sites[key] == nil {
				c.meanings = append(c.meanings, key)
			}
			c.sites[key] = append(c.sites[key], site{seed, at})
			c.learn(key, get(seed, at))
			c.learn(bareName(at), get(seed, at))
			if isPodSpec(seed, at) {
				c.workloads = append(c.workloads, site{seed, at})
			}
		}
	}
	return c
}

func (c *corpus) learn(key string, value any) {
	text, err := json.Marshal(value)
	if identity := key + "=" + string(text); err == nil && !c.seen[identity] {
		c.seen[identity] = true
		c.values[key] = append(c.values[key], value)
	}
}

// meaning names a field by its kind and path, except that pod specs and metadata are the same in every kind.
func meaning(root object, at path) string {
	steps := []string{fmt.Sprint(root["kind"])}
	for index, step := range at {
		key, isKey := step.(string)
		switch {
		case !isKey:
			steps = append(steps, "[]")
		case isPodSpec(root, at[:index+1]):
			steps = []string{"pod"}
		case index == 0 && key == "metadata" && len(at) > 1 && at[1] != "name":
			steps = []string{"metadata"}
		case slices.Contains(freeKeys, steps[len(steps)-1]):
			steps = append(steps, "*")
		case alike[key] != "":
			steps = append(steps, alike[key])
		default:
			steps = append(steps, key)
		}
	}
	return strings.Join(steps, ".")
}

func bareName(at path) string {
	keys := at.keys()
	_, isItem := at[len(at)-1].(int)
	return fmt.Sprint(keys[len(keys)-1], isItem)
}

func isPodSpec(root object, at path) bool {
	_, hasContainers := get(root, at.child("containers")).([]any)
	return hasContainers && len(at) > 0 && at[len(at)-1] == "spec" && !slices.Contains(at, "schema")
}
