package verdicts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/util/yaml"
)

// ReadSeeds returns the objects in the YAML files that match a pattern, as cases without a verdict.
func ReadSeeds(pattern string) ([]Case, error) {
	files, err := filepath.Glob(pattern)
	if err != nil {
		return nil, fmt.Errorf("finding seeds: %w", err)
	}
	var seeds []Case
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("reading seeds: %w", err)
		}
		documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(content))
		for number := 1; ; number++ {
			id := fmt.Sprintf("%s-%d", filepath.Base(file), number)
			object, err := nextObject(documents)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, fmt.Errorf("reading seed %s: %w", id, err)
			}
			seeds = append(seeds, Case{ID: id, Group: "mutants", Family: "unchanged", Object: object})
		}
	}
	return seeds, nil
}

func nextObject(documents *yaml.YAMLToJSONDecoder) (Object, error) {
	var document json.RawMessage
	if err := documents.Decode(&document); err != nil {
		return nil, err
	}
	var object Object
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	err := decoder.Decode(&object)
	return object, err
}
