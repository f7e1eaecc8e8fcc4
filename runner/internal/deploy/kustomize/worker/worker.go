// Package worker is the part of a build that calls kustomize's library. It runs in a sandbox.
package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provenance"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

// Job builds a kustomization as `kustomize build` does.
var Job = sandbox.Job[Request, Response]{Name: "kustomize", Memory: 900 << 20, Time: 5 * time.Minute, Run: run}

// Request holds all that the library may read. Paths are absolute, and as the library will come to spell them.
type Request struct {
	Folder string
	Files  map[string][]byte
	// Folders gives the real path of each.
	Folders map[string]string
	// OwnSchema says that a kustomization replaces the library's one OpenAPI schema.
	OwnSchema bool
}

// Response holds each object as JSON, or else the library's error.
type Response struct {
	Objects [][]byte
	Failure string
}

func run(request Request, _ func(string)) Response {
	objects, err := build(request)
	if err != nil {
		return Response{Failure: err.Error()}
	}
	return Response{Objects: objects}
}

var mistakenManager = sync.OnceValue(func() string { return "kustomize-" + provenance.GetProvenance().Semver() })

func build(request Request) (objects [][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the library crashed: %v", cause)
		}
	}()
	if request.OwnSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	options := krusty.MakeDefaultOptions()
	// Flux has no such restriction, and Argo CD is often set up without it.
	options.LoadRestrictions = types.LoadRestrictionsNone
	built, err := krusty.MakeKustomizer(options).Run(files{Request: request}, request.Folder)
	if err != nil {
		return nil, err
	}
	for _, item := range built.Resources() {
		// For `managedByLabel` the library takes the runner's version for its own, and that may be no valid label.
		if item.GetLabels()[konfig.ManagedbyLabelKey] == mistakenManager() {
			if err := item.PipeE(yaml.SetLabel(konfig.ManagedbyLabelKey, "kustomize-v5")); err != nil {
				return nil, err
			}
		}
		// This is what kubectl reads from the output, which is not what it would from the input: to kustomize, `yes` is a string.
		fields, err := item.Map()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", item.CurId(), err)
		}
		data, err := json.Marshal(fields)
		if err != nil {
			return nil, fmt.Errorf("%s: it has a key that is not a string, which must be quoted", item.CurId())
		}
		objects = append(objects, data)
	}
	return objects, nil
}

// files shows the library a request. A build needs no other methods of a file system.
type files struct {
	filesys.FileSystem
	Request
}

func (f files) ReadFile(path string) ([]byte, error) {
	if data, found := f.Files[path]; found {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (f files) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if folder, found := f.Folders[path]; found {
		return filesys.ConfirmedDir(folder), "", nil
	}
	return "", "", errors.New("it is no folder")
}
