// Package verdicts holds objects with an API server's answer to each, and scores a runner against them.
package verdicts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Object is a manifest as encoding/json decodes it, with numbers kept as json.Number.
type Object = map[string]any

// Verdict is the server's answer to a request to create an object.
type Verdict struct {
	Accepted bool `json:"accepted"`
	// Stage is "decode" or "validate" for a rejected object.
	Stage   *string  `json:"stage"`
	Fields  []string `json:"fields"`
	Message string   `json:"message"`
}

// Case is one line of a verdicts file.
type Case struct {
	ID     string `json:"id"`
	Group  string `json:"group"`
	Family string `json:"family"`
	// Change says where a mutant differs from its seed.
	Change string `json:"change,omitempty"`
	// Version is the server's. Without one it is RecordedVersion.
	Version string `json:"version,omitempty"`
	Object  Object `json:"object"`
	Verdict
	// Stored is what the server made of an object that it accepted, where that was asked for.
	Stored Object `json:"stored,omitempty"`
}

const crdsFile = "crds.jsonl"

// ReadCRDs returns the definitions that the custom resources among a folder's cases need.
func ReadCRDs(folder string) ([]Object, error) {
	return ReadLines[Object](filepath.Join(folder, crdsFile))
}

// Files lists a folder's files of cases.
func Files(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("listing verdicts: %w", err)
	}
	var files []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".jsonl" && entry.Name() != crdsFile {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files, nil
}

// Read returns the cases of one file.
func Read(file string) ([]Case, error) {
	return ReadLines[Case](file)
}

// Append adds cases to a file, which it creates if need be.
func Append[T any](file string, cases []T) (err error) {
	out, err := os.OpenFile(file, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return fmt.Errorf("recording verdicts: %w", err)
	}
	defer func() { err = errors.Join(err, out.Close()) }()

	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, each := range cases {
		if err := encoder.Encode(each); err != nil {
			return fmt.Errorf("recording verdicts: %w", err)
		}
	}
	return nil
}

// ReadLines decodes a file that has one JSON value on each line.
func ReadLines[T any](file string) ([]T, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading verdicts: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	var values []T
	for {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, len(values)+1, err)
		}
		values = append(values, value)
	}
}
