package cuerules

import (
	"encoding/json"
	"time"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

// question holds a file, and as JSON the object to evaluate it for.
type question struct {
	Name       string
	Text, Data []byte
}

// answer is sent as JSON, which keeps an empty list apart from a nil one, as entry.Names needs.
type answer struct {
	Rules       []rule
	UsesContext bool
	Failure     string
}

// Job evaluates a rule file.
var Job = sandbox.Job[question, []byte]{Name: "cue", Memory: 512 << 20, Time: 5 * time.Second, Run: func(request question, _ func(string)) []byte {
	result, err := evaluate(request)
	if err != nil {
		result.Failure = err.Error()
	}
	text, _ := json.Marshal(result) // It holds only strings, numbers and booleans.
	return text
}}

// compiled caches the files in a sandbox process, by name and text.
var compiled = map[[2]string]*program{}

func evaluate(request question) (result answer, err error) {
	key := [2]string{request.Name, string(request.Text)}
	if compiled[key] == nil {
		if compiled[key], err = compile(request.Name, request.Text); err != nil {
			return result, err
		}
	}
	file := compiled[key]
	if request.Data == nil {
		return answer{Rules: file.outline, UsesContext: file.usesContext}, nil
	}
	var data map[string]any
	if err = kjson.Unmarshal(request.Data, &data); err == nil {
		result.Rules, err = file.rulesFor(data)
	}
	return result, err
}
