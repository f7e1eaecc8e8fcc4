package custom

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// resolve reads a field name as the libraries spell it. They write keys both after a dot
// and in brackets, and escape neither, so the keys that value has decide where each one ends.
func resolve(name string, value any) manifest.Path {
	path := manifest.Path{}
	if name == (*field.Path)(nil).String() {
		return path
	}
	for name = strings.TrimPrefix(name, "."); name != ""; name = strings.TrimPrefix(name, ".") {
		var step any
		step, name = nextStep(name, value)
		path, value = append(path, step), manifest.Path{step}.Lookup(value)
	}
	return path
}

func nextStep(name string, value any) (step any, rest string) {
	fields, isMap := value.(map[string]any)
	inner, bracketed := strings.CutPrefix(name, "[")
	ends, skip := ".[", 0
	if bracketed {
		ends, skip = "]", 1
	}
	if _, present := fields[name]; present {
		return name, ""
	}
	for end := strings.LastIndexAny(inner, ends); end >= 0; end = strings.LastIndexAny(inner[:end], ends) {
		if _, present := fields[inner[:end]]; present {
			return inner[:end], inner[end+skip:]
		}
	}
	end := strings.IndexAny(inner, ends)
	if end < 0 || end+skip == 0 {
		return inner, ""
	}
	if index, err := strconv.Atoi(inner[:end]); err == nil && bracketed && !isMap {
		return index, inner[end+skip:]
	}
	return inner[:end], inner[end+skip:]
}
