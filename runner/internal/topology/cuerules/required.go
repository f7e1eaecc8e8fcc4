package cuerules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// RequiredRule is the rule under which a required entry that finds nothing is reported.
const RequiredRule = "required-relation"

// unmet keeps an object that several roots lead to from being told the same thing twice.
type unmet struct {
	object  *manifest.Object
	message string
}

func (e *evaluation) report(m match) {
	key := unmet{m.parent, e.describeLack(m)}
	if !e.judged[m.parent] || e.reported[key] {
		return
	}
	e.reported[key] = true
	finding := manifest.Finding{
		Rule:    RequiredRule,
		Message: key.message,
		Object:  m.parent,
		Sets:    []string{e.Set.Name},
		Path:    manifest.Path{"metadata", "name"},
		Related: []manifest.Related{{Message: "the entry that requires it", Location: m.entry.At}},
	}
	if slices.Contains(e.Set.Unseen, manifest.AnyNamespace) || slices.Contains(e.Set.Unseen, m.parent.Namespace) {
		// The target may be in what did not load.
		finding.Severity = manifest.Warning
	}
	e.result.Findings = append(e.result.Findings, finding)
}

func (e *evaluation) describeLack(m match) string {
	item := m.entry
	kind := cmp.Or(e.index.refTo(item.Target, "", "").Kind, "object")
	switch {
	case item.Undecided != "":
		return fmt.Sprintf("a related %s is required, but its selector reads a field that is not set (%s)", kind, item.Undecided)
	case item.Builtin == "service":
		return "a Service that selects these pods is required, but there is none"
	case item.Builtin == "ingress":
		return "an Ingress that leads to these pods is required, but there is none"
	case item.Names != nil && len(m.absent) == 0:
		return fmt.Sprintf("a related %s is required, but its selector gives no name", kind)
	}

	var terms []string
	namespace := item.Namespace
	if item.Names != nil {
		names := make([]string, len(m.absent))
		for i, ref := range m.absent {
			names[i], namespace = strconv.Quote(ref.Name), ref.Namespace
		}
		terms = append(terms, "named "+strings.Join(names, " or "))
	} else {
		if len(item.Labels) > 0 {
			terms = append(terms, "with the labels "+labels.Set(item.Labels).String())
		}
		if len(item.Annotations) > 0 {
			terms = append(terms, "with the annotations "+labels.Set(item.Annotations).String())
		}
		if item.Owned {
			terms = append(terms, "owned by this "+m.parent.Kind)
		}
	}
	if namespace != "" {
		terms = append(terms, "in namespace "+strconv.Quote(namespace))
	}
	return strings.Join(append([]string{"a related", kind}, terms...), " ") + " is required, but there is none"
}
