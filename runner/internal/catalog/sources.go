package catalog

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck"
)

// Settings are the values of lib.settings.
type Settings struct {
	KubernetesMinor int
	Workloads       Workloads
	External        []External

	// SecretsHidden says that the host cannot see Secrets, so that none counts as missing.
	SecretsHidden bool

	// IndexRebuilt says that the host builds lib.index anew for each object.
	IndexRebuilt bool
}

// External names objects that live outside git. Namespace and Name are globs, and match all when empty.
type External struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// Values returns the rules of lib.settings by name.
func (s Settings) Values() map[string]any {
	kinds := map[string]map[string][]any{}
	for kind, path := range s.Workloads {
		if kinds[kind.Kind] == nil {
			kinds[kind.Kind] = map[string][]any{}
		}
		kinds[kind.Kind][kind.Group] = append([]any{}, path...)
	}
	return map[string]any{
		"kubernetes_minor": s.KubernetesMinor,
		"workload_kinds":   kinds,
		"external":         append([]External{}, s.External...),
		"secrets_visible":  !s.SecretsHidden,
		"index_kept":       !s.IndexRebuilt,
	}
}

// EmptyList is [] for Rego that iterates over it, which some versions of OPA take for a type error.
const EmptyList = `json.unmarshal("[]")`

// Constants writes a Rego package that holds these JSON values.
func Constants(name string, values map[string]any) string {
	var text strings.Builder
	text.WriteString("package " + name + "\n")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		literal := Literal(values[key])
		if literal == "[]" {
			literal = EmptyList
		}
		fmt.Fprintf(&text, "\n%s := %s\n", key, literal)
	}
	return text.String()
}

// Literal writes a value that came from JSON or YAML as Rego.
func Literal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("a setting has no JSON form: %v", err))
	}
	return string(text)
}

// Files maps the names of Rego files to their text.
type Files map[string]string

// Files returns the Rego of a built-in rule.
func (d *Definition) Files() Files {
	return Folder(d.Dir)
}

// Folder returns the Rego in an embedded folder, without its tests.
func Folder(dir string) Files {
	files := Files{}
	// A library that does not exist is left for the compiler to report.
	entries, _ := fs.ReadDir(crosscheck.Sources, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if path.Ext(name) != ".rego" || strings.HasSuffix(name, "_test.rego") {
			continue
		}
		if text, err := fs.ReadFile(crosscheck.Sources, name); err == nil {
			files[name] = string(text)
		}
	}
	return files
}

// AllFiles returns the Rego of every built-in rule and library.
func AllFiles(settings Settings) Files {
	files := Files{}
	// The patterns are well formed.
	rules, _ := fs.Glob(crosscheck.Sources, "policy/*/*")
	libraries, _ := fs.Glob(crosscheck.Sources, "lib/*")
	for _, dir := range slices.Concat(rules, libraries) {
		maps.Copy(files, Folder(dir))
	}
	files[SettingsFile] = Constants("lib.settings", settings.Values())
	return files
}

// SettingsFile is the one that every host replaces.
const SettingsFile = "lib/settings/settings.rego"

var libraryUse = regexp.MustCompile(`data\.lib\.(\w+)`)

// Libraries returns the files of every built-in library that the texts use, directly or not.
// The packages in replaced are left out.
func Libraries(settings Settings, texts []string, replaced []string) Files {
	files, seen := Files{}, map[string]bool{}
	for pending := slices.Clone(texts); len(pending) > 0; pending = pending[1:] {
		for _, use := range libraryUse.FindAllStringSubmatch(pending[0], -1) {
			name := use[1]
			if seen[name] || slices.Contains(replaced, "lib."+name) {
				continue
			}
			seen[name] = true
			library := Folder("lib/" + name)
			if name == "settings" {
				library = Files{SettingsFile: Constants("lib.settings", settings.Values())}
			}
			maps.Copy(files, library)
			pending = slices.AppendSeq(pending, maps.Values(library))
		}
	}
	return files
}
