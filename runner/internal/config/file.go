package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// file is a config file that is well-formed YAML.
type file struct {
	name     string
	document *parse.Document
	fields   map[string]any
}

func readFile(tree *source.Tree, name string) (*file, error) {
	data, err := tree.ReadNamed(name)
	if err != nil {
		return nil, fmt.Errorf("config %s: %w", name, err)
	}
	read := &file{name: tree.Name(name), fields: map[string]any{}}
	documents := parse.Documents(read.name, data)
	for _, document := range documents {
		if faults := document.Faults(); len(faults) > 0 {
			return nil, fmt.Errorf("%s: %s", faults[0].Location, faults[0].Message)
		}
		value, _ := document.Value()
		fields, isMap := value.(map[string]any)
		if read.document != nil || !isMap {
			return nil, fmt.Errorf("%s: a config is one map of settings", document.Locate(nil))
		}
		read.document, read.fields = document, withoutNulls(fields)
	}
	return read, nil
}

// withoutNulls drops, in place, the keys with no value. Such a key is left when every item of its list is commented out.
func withoutNulls(fields map[string]any) map[string]any {
	for key, value := range fields {
		switch value := value.(type) {
		case nil:
			delete(fields, key)
		case map[string]any:
			withoutNulls(value)
		}
	}
	return fields
}

func (f *file) isKubeLinter() bool {
	for key := range f.fields {
		if strings.EqualFold(key, "checks") || strings.EqualFold(key, "customChecks") {
			return !strings.HasPrefix(filepath.Base(f.name), ".crosscheck.")
		}
	}
	return strings.Contains(filepath.Base(f.name), "kube-linter")
}

// into decodes the file. Whole numbers stay integers.
func (f *file) into(target any) error {
	data, err := json.Marshal(f.fields)
	if err = cmp.Or(err, json.Unmarshal(data, target)); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

func (f *file) locate(path ...any) manifest.Location {
	return f.document.Locate(path)
}

// at gives err, if there is one, the place of the setting at path.
func (f *file) at(err error, path ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.locate(path...), err)
}
