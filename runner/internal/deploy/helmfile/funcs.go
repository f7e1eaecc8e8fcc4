package helmfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Dialect is that of helmfile's templates.
var Dialect = gotemplate.Dialect{Name: "helmfile", Prepare: func(call *gotemplate.Call) (template.FuncMap, any) {
	var dot map[string]any
	_ = kjson.Unmarshal(call.Data, &dot) // We wrote it.
	return funcsFor(call), dot
}}

// unsetText stands for a variable of the shell that need not be set, so that `default` takes it for empty.
const unsetText = "${unset}"

// helpersKey asks for the text of the files that define named templates.
const helpersKey = "_*.tpl"

// lookup is what a template is told of a path.
type lookup struct {
	IsFile, IsFolder bool
	Text             string
	Entries          []folderEntry
}

type folderEntry struct {
	Name  string
	IsDir bool
}

func funcsFor(call *gotemplate.Call) template.FuncMap {
	look := func(wanted string) (found lookup) {
		if answer, given := call.Files[wanted]; given {
			_ = json.Unmarshal(answer, &found) // We wrote it.
			return found
		}
		call.Wanted = append(call.Wanted, wanted)
		return lookup{IsFile: true}
	}
	funcs := sprig.TxtFuncMap()
	orDefault, _ := funcs["default"].(func(any, ...any) any)
	unknown := func(...any) string { return deploy.UnknownText }
	execute := func(text string, dot any) (string, error) {
		var output strings.Builder
		parsed, err := template.New("tpl").Funcs(funcs).Option("missingkey=error").Parse(text)
		if err == nil {
			err = parsed.Execute(&output, dot)
		}
		return output.String(), err
	}
	funcs["sprigGet"] = funcs["get"]
	maps.Copy(funcs, template.FuncMap{
		"requiredEnv": unknown, "expandenv": unknown, "getHostByName": unknown, "exec": unknown, "envExec": unknown, "fetchSecretValue": unknown,
		"env":              func(string) string { return unsetText },
		"expandSecretRefs": func(values map[string]any) any { return withUnknown(values, isUnknown) },
		"default": func(fallback any, given ...any) any {
			if len(given) > 0 && given[0] == unsetText {
				return fallback
			}
			return orDefault(fallback, given...)
		},
		"isFile":         func(name string) bool { return look(name).IsFile },
		"isDir":          func(name string) bool { return look(name).IsFolder },
		"readDirEntries": func(name string) []folderEntry { return look(name).Entries },
		"readDir": func(name string) (files []string) {
			for _, each := range look(name).Entries {
				if !each.IsDir {
					files = append(files, path.Join(name, each.Name))
				}
			}
			return files
		},
		"readFile": func(name string) (string, error) {
			if found := look(name); found.IsFile {
				return found.Text, nil
			}
			return "", fmt.Errorf("there is no file %s", name)
		},
		"tpl": execute,
		"include": func(name string, dot any) (string, error) {
			output, err := execute(fmt.Sprintf("%s%s{{ template %q . }}", look(helpersKey).Text, unsetText, name), dot)
			_, output, _ = strings.Cut(output, unsetText)
			return output, err
		},
		"toYaml": gotemplate.ToYAML, "fromYaml": fromYAML, "get": get, "required": required,
		"getOrNil":       func(keys string, from any) (any, error) { return get(keys, nil, from) },
		"setValueAtPath": func(keys string, value, in any) any { return pathOf(keys).With(in, value) },
	})
	return funcs
}

func fromYAML(text string) (value any, err error) {
	if utilyaml.Unmarshal([]byte(text), &value) != nil {
		return nil, errors.New("the text is not valid YAML") // The library's words may quote a secret.
	}
	return value, nil
}

func pathOf(keys string) (steps manifest.Path) {
	for key := range strings.SplitSeq(keys, ".") {
		if key != "" {
			steps = append(steps, key)
		}
	}
	return steps
}

// get takes dotted keys, maybe a default, and the map.
func get(keys string, args ...any) (any, error) {
	if len(args) == 0 {
		return nil, errors.New("it needs a map")
	}
	steps := pathOf(keys)
	if len(steps) == 0 {
		return args[len(args)-1], nil
	}
	if value, found := manifest.Map(args[len(args)-1], steps[:len(steps)-1]...)[manifest.Text(steps[len(steps)-1])]; found {
		return value, nil
	}
	if len(args) == 1 {
		return nil, fmt.Errorf("there is no value for %q", keys)
	}
	return args[0], nil
}

func required(message string, value any) (any, error) {
	if value == nil || value == "" {
		return nil, errors.New(message)
	}
	return value, nil
}
