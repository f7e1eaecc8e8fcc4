package fix

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// secretInputs are the keys below which a value may be on its way to a Secret: through a generator, a chart, a patch or a variable.
var secretInputs = []string{"secretGenerator", "values", "valuesInline", "valuesObject", "parameters", "substitute", "patches", "inputs"}

// secretWords also find a Secret that is commented out, or that a patch is meant for.
var secretWords = regexp.MustCompile(`(?i)kind["']?:\s*["']?secret\b|stringData|secretGenerator|\bpath["']?:\s*["']?/data\b`)

func (f *file) holdsSecrets() bool {
	return secretWords.MatchString(f.content) || slices.ContainsFunc(f.documents, func(d *document) bool {
		return !reflect.DeepEqual(d.publicValue(), d.value())
	})
}

// publicValue is the document with secret.Hidden in place of all that may be secret.
func (d *document) publicValue() any {
	object := manifest.NewObject(manifest.Map(d.value()), nil)
	if object.Kind == "" || object.APIVersion == "" || object.Group() == "" && object.Kind != "List" && builtin.Find(object.GroupKind()) == nil {
		return secret.Hidden // It may be a Secret with a slip, or a part of one.
	}
	return withoutSecretInputs(secret.Masked(d.value()))
}

func withoutSecretInputs(value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept := maps.Clone(value)
		for key, field := range value {
			// A selector's values are labels.
			if kept[key] = secret.Hidden; !slices.Contains(secretInputs, key) || value["operator"] != nil {
				kept[key] = withoutSecretInputs(field)
			}
		}
		return kept
	case []any:
		kept := slices.Clone(value)
		for i, item := range value {
			kept[i] = withoutSecretInputs(item)
		}
		return kept
	}
	return value
}

// publicLines returns how much of each line is known to be no secret: up to its first key, or also the value of that.
func (f *file) publicLines() map[int]string {
	lines := map[int]string{}
	for _, d := range f.documents {
		if d.outline() == nil {
			continue
		}
		public, start := d.publicValue(), f.position(d.base)
		for at, e := range d.entries {
			lead := d.content[d.start(at.Line):d.offset(at.Line, at.Column)]
			// A key below a hidden field may be a value that has lost its colon.
			if strings.Trim(lead, " \t-{[") != "" || at.Line == 1 && start.Column > 1 || e.parent.path.Lookup(public) == nil || e.parent.path.Lookup(public) == secret.Hidden {
				continue
			}
			if shown, line := lead+d.publicPart(e, public), start.Line+at.Line-1; len(shown) > len(lines[line]) {
				lines[line] = shown
			}
		}
	}
	return lines
}

// publicPart returns the start of an entry's text.
func (d *document) publicPart(e *entry, public any) string {
	spelt := func(scalar *yaml.Node) (start, end int, ok bool) {
		start, end = d.extent(scalar)
		return start, end, scalar.Kind == yaml.ScalarNode && word.MatchString(scalar.Value) && end <= len(d.content) && strings.Trim(d.content[start:end], `"'`) == scalar.Value
	}
	written := e.path.Lookup(d.value())
	start, end, isPublic := spelt(e.value)
	if isPublic = isPublic && isSameScalar(written, e.path.Lookup(public)); e.key == nil {
		if !isPublic {
			return ""
		}
		return d.content[start:end]
	}
	keyStart, keyEnd, ok := spelt(e.key)
	switch {
	case !ok || written == nil || strings.Contains(e.key.Value, ":"):
		return ""
	case isPublic && e.value.Line == e.key.Line:
		return d.content[keyStart:end]
	}
	return d.content[keyStart:keyEnd] + ":"
}

// masked returns a line with secret.Hidden for all that follows its public part, unless that is only punctuation.
func masked(line, public string) string {
	if !strings.HasPrefix(line, public) || public == "" {
		public = line[:indentation(line)]
	}
	if strings.Trim(line[len(public):], " \t-{}[],|>") == "" {
		return line
	}
	if !isBlank(public) && !strings.HasSuffix(public, " ") {
		public += " "
	}
	return public + secret.Hidden
}
