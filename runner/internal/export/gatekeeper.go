package export

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

const (
	// maxTemplateSize is the limit on annotations, into one of which client-side `kubectl apply` copies the whole object.
	maxTemplateSize = 256 << 10

	// maxStem keeps a kind within Gatekeeper's 59 characters, and a constraint's name within 63.
	maxStem = 49
)

type object = map[string]any

var exportLabels = object{"app.kubernetes.io/managed-by": "crosscheck"}

// Gatekeeper returns a ConstraintTemplate and Constraints for each rule that is of use at admission, and the SyncSet that they need.
func Gatekeeper(options Options) (*Export, error) {
	options.Settings.SecretsHidden, options.Settings.IndexRebuilt = !options.SyncSecrets, true
	allIgnores := options.Ignores
	options.Ignores = slices.DeleteFunc(slices.Clone(allIgnores), func(ignore *suppress.Ignore) bool { return len(ignore.Paths) > 0 })

	enabled := options.Catalog.Enabled()
	stems := stemsOf(enabled)
	builtIn, err := regoOf(options, slices.DeleteFunc(slices.Clone(enabled), func(rule *catalog.Rule) bool { return rule.Own })...)
	if err != nil {
		return nil, err
	}
	portable := slices.DeleteFunc(slices.Clone(enabled), func(rule *catalog.Rule) bool { return whyRunnerOnly(rule) != "" })
	prepared := map[*catalog.Rule]admissionRule{}
	for _, rule := range parallel.Map(portable, func(rule *catalog.Rule) admissionRule { return prepare(options, rule, stems[rule.ID], builtIn) }) {
		prepared[rule.Rule] = rule
	}
	export, chosen := choose(options, func(rule *catalog.Rule) string { return prepared[rule].objection })
	export.swept = "{templates,constraints}/*.yaml"
	if len(options.Ignores) < len(allIgnores) {
		export.Notes = append(export.Notes, "ignores with `paths` are left out, since a cluster knows no files")
	}

	synced := map[syncedKind]bool{}
	for _, each := range chosen {
		rule := prepared[each]
		for _, kind := range rule.synced {
			synced[kind] = true
		}
		if err := rule.addTo(export, options); err != nil {
			return nil, err
		}
	}
	if len(synced) == 0 {
		return export, nil
	}
	return export, export.addYAML("templates/crosscheck-sync.yaml", syncSet(slices.Collect(maps.Keys(synced))))
}

// admissionRule is a rule made ready for Gatekeeper, unless there is an objection.
type admissionRule struct {
	*catalog.Rule
	objection string

	// stem is the part of its names in the cluster that comes from the id.
	stem   string
	code   templateCode
	synced []syncedKind
}

func prepare(options Options, rule *catalog.Rule, stem string, builtIn map[string]*ast.Module) admissionRule {
	prepared := admissionRule{Rule: rule, stem: stem}
	kinds := options.Settings.Workloads.Expand(rule.Kinds)
	switch {
	case rule.Style != catalog.Contract:
		prepared.objection = "they are conftest-style policies, whose input Gatekeeper does not give"
	case rule.Category == "invalid" && !rule.Own && (slices.Contains(rule.Kinds, catalog.AnyKind) || slices.ContainsFunc(kinds, kube.IsBuiltIn)):
		prepared.objection = "the API server enforces them itself"
	case slices.Contains(rule.Needs, "Secret") && !options.SyncSecrets:
		prepared.objection = "they read Secrets, which are synced only with --sync-secrets"
	default:
		if err := prepared.build(options, builtIn); err != nil {
			prepared.objection = err.Error()
		}
	}
	return prepared
}

func (r *admissionRule) build(options Options, modules map[string]*ast.Module) (err error) {
	if r.Own {
		if modules, err = regoOf(options, r.Rule); err != nil {
			return err
		}
	}
	// Compiling takes most of the time, and a test does it for the built-in rules.
	if r.code, err = buildTemplateCode(options, r.Rule, modules); err == nil && r.Own {
		err = r.code.verify()
	}
	if err != nil {
		return err
	}
	if r.synced, err = syncedKinds(options, r.Needs, r.code); err != nil {
		return err
	}
	if size := len(catalog.Literal(r.template())); size > maxTemplateSize {
		return fmt.Errorf("its template has %d bytes, past the limit of %d KiB", size, maxTemplateSize>>10)
	}
	return nil
}

// stemsOf gives each id a form that is short enough, and still unique once a kind's name has lost its hyphens and case.
func stemsOf(rules []*catalog.Rule) map[string]string {
	stems, taken := map[string]string{}, map[string]bool{}
	for _, rule := range rules {
		words := strings.FieldsFunc(strings.ToLower(rule.ID), func(char rune) bool { return (char < 'a' || char > 'z') && (char < '0' || char > '9') })
		stem := strings.Join(words, "-")
		if len(stem) > maxStem || stem == "" || taken[strings.Join(words, "")] {
			stem = fmt.Sprintf("%.*s%.4x", maxStem-8, stem, sha256.Sum256([]byte(rule.ID)))
		}
		stems[rule.ID], taken[strings.ReplaceAll(stem, "-", "")] = stem, true
	}
	return stems
}

func (r *admissionRule) kind() string {
	kind := "Crosscheck"
	for word := range strings.SplitSeq(r.stem, "-") {
		kind += strings.ToUpper(word[:1]) + word[1:]
	}
	return kind
}

func (r *admissionRule) addTo(export *Export, options Options) error {
	constraints := []object{r.constraint(options, "", "warn", "")}
	if r.Severity == manifest.Error && (len(r.Needs) == 0 || options.DenyCrossObject) {
		constraints = []object{r.constraint(options, "", "deny", "")}
		if !r.SeverityChosen && r.code.lowersSeverity() {
			constraints = []object{r.constraint(options, "", "deny", manifest.Error), r.constraint(options, "-warnings", "warn", manifest.Warning)}
		}
	}
	if err := export.addYAML("templates/"+r.stem+".yaml", r.template()); err != nil {
		return err
	}
	return export.addYAML("constraints/"+r.stem+".yaml", constraints...)
}

func (r *admissionRule) template() object {
	annotations := object{"metadata.gatekeeper.sh/title": r.Title, "description": r.Description}
	if len(r.synced) > 0 {
		annotations["metadata.gatekeeper.sh/requires-sync-data"] = requiresSyncData(r.synced)
	}
	return object{
		"apiVersion": "templates.gatekeeper.sh/v1",
		"kind":       "ConstraintTemplate",
		"metadata":   object{"name": strings.ToLower(r.kind()), "labels": exportLabels, "annotations": annotations},
		"spec": object{
			"crd": object{"spec": object{"names": object{"kind": r.kind()}, "validation": object{"openAPIV3Schema": parameterSchema(r.Rule)}}},
			"targets": []object{{
				"target": "admission.k8s.gatekeeper.sh",
				"code":   []object{{"engine": "Rego", "source": object{"version": "v1", "rego": r.code.rego, "libs": r.code.libs}}},
			}},
		},
	}
}

func (r *admissionRule) constraint(options Options, suffix, action string, only manifest.Severity) object {
	byGroup := map[string][]string{}
	for _, kind := range options.Settings.Workloads.Expand(r.Kinds) {
		if kind.Kind == catalog.AnyKind {
			kind.Kind = "*"
		}
		byGroup[kind.Group] = append(byGroup[kind.Group], kind.Kind)
	}
	var kinds []object
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		kinds = append(kinds, object{"apiGroups": []string{group}, "kinds": byGroup[group]})
	}
	parameters := maps.Clone(r.Params)
	maps.DeleteFunc(parameters, func(_ string, value any) bool { return value == nil })
	if only != "" {
		parameters[onlySeverity] = only
	}
	return object{
		"apiVersion": "constraints.gatekeeper.sh/v1beta1",
		"kind":       r.kind(),
		"metadata":   object{"name": r.stem + suffix, "labels": exportLabels},
		"spec":       object{"enforcementAction": action, "match": object{"kinds": kinds}, "parameters": parameters},
	}
}

func (e *Export) addYAML(name string, objects ...object) error {
	documents := make([]string, len(objects))
	for index, object := range objects {
		text, err := yaml.Marshal(object)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		documents[index] = string(text)
	}
	e.addText(name, strings.Join(documents, "---\n"))
	return nil
}
