package kustomize

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// pluginFiles holds every field in which a built-in plugin's configuration names a file.
type pluginFiles struct {
	types.KvPairSources
	Path           string
	Paths          []string
	TargetFilePath string
	Replacements   []struct{ Path string }
}

// pluginsOf returns the configuration of the built-in plugins among entries, inline, so that the library sees only what was vetted.
func (v *resolver) pluginsOf(ctx context.Context, field string, entries []string) []string {
	var inline []string
	for i, entry := range entries {
		at := manifest.Path{field, i}
		for _, config := range v.pluginConfigs(ctx, at, entry) {
			if config.APIVersion != konfig.BuiltinPluginApiVersion || config.Kind == "HelmChartInflationGenerator" {
				v.lack(manifest.GapGenerator, config.Kind, at, fmt.Sprintf("plugin `%s` is a program, and no program is run", config.Kind), "--enable-alpha-plugins --enable-exec ")
				if field == "transformers" {
					v.doWithout(config.Kind)
				}
				v.claimPluginFiles(config)
				continue
			}
			data, _ := json.Marshal(config.Value) // The value came from JSON.
			var files pluginFiles
			_ = json.Unmarshal(data, &files) // The library reports a field of the wrong type.
			if v.pluginInputs(at, config, files) {
				inline = append(inline, string(data))
			}
		}
	}
	return inline
}

// claimPluginFiles keeps the encrypted files that KSOPS and its like list from being taken for loose manifests.
func (v *resolver) claimPluginFiles(config *manifest.Object) {
	for _, name := range manifest.Texts(config.Value, "files") {
		if name != "" {
			v.k.inputs = append(v.k.inputs, v.Tree.Real(filepath.Join(v.k.Folder, name)))
		}
	}
}

// pluginInputs reports whether all the files of a plugin can be had.
func (v *resolver) pluginInputs(at manifest.Path, config *manifest.Object, files pluginFiles) bool {
	usable := []bool{v.generatorInputs(at, &files.KvPairSources), v.input(at, files.TargetFilePath)}
	for _, replacement := range files.Replacements {
		usable = append(usable, v.input(at, replacement.Path))
	}
	for _, path := range files.Paths {
		usable = append(usable, v.readPatch(at, strategicMergePatch(path)))
	}
	patch := types.Patch{Path: files.Path}
	deploy.Decode(config.Value["target"], &patch.Target)
	return v.readPatch(at, patch) && !slices.Contains(usable, false)
}

// pluginConfigs reads an entry, which is configuration itself, a file of it, or a kustomization that makes it.
func (v *resolver) pluginConfigs(ctx context.Context, at manifest.Path, entry string) []*manifest.Object {
	name, data := v.Tree.Name(v.k.file), []byte(entry)
	if !isInline(entry) {
		path := v.inputAt(at, entry)
		if path == "" {
			return nil
		}
		if FileIn(v.Tree, path) != "" {
			maker := v.Read(ctx, path)
			v.k.inputs, v.k.plugins = v.k.inputs[:len(v.k.inputs)-1], append(v.k.plugins, maker)
			output := maker.Render(ctx)
			v.k.problems.Report(output.Findings...)
			v.broken = v.broken || len(output.Findings) > 0
			if len(output.Gaps) > 0 {
				v.doWithout(entry)
			}
			return output.Objects()
		}
		name, data = v.read(path)
	}
	var configs []*manifest.Object
	for _, document := range parse.Documents(name, data) {
		value, err := document.Value()
		if fields, isMap := value.(map[string]any); isMap {
			configs = append(configs, manifest.NewObject(fields, document))
		} else if err != nil || value != nil {
			v.k.report(at, "the plugin's configuration is not a well-formed map", "")
			v.broken = true
		}
	}
	return configs
}

// read returns the name and content of a file that locate has found. Without content, the kustomization is broken.
func (v *resolver) read(path string) (name string, data []byte) {
	data, err := v.Tree.Read(path)
	if err != nil {
		v.k.problems.Fail(source.Unreadable(v.Tree.Name(path), err))
		v.broken = true
	}
	return v.Tree.Name(path), data
}

// isInline tells YAML from a path, in the fields that take either.
func isInline(entry string) bool {
	return strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{")
}
