package argocd

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// discovery is how a plugin claims a source that names no tool. Argo CD asks its plugins before it looks for a chart or a kustomization.
type discovery struct {
	// pattern is for files in the source's folder. It is empty where a command decides, which may then claim any source.
	pattern string
}

// mayBeFilledByPlugin reports whether a plugin that the source does not name may fill in the placeholders of its objects.
func (s *appSource) mayBeFilledByPlugin(ctx context.Context, objects []*manifest.Object) bool {
	if slices.ContainsFunc(objects, isForVaultPlugin) {
		return true
	}
	if !s.place.Found() || len(s.namedTools()) > 0 || !slices.ContainsFunc(objects, hasPlaceholder) {
		return false
	}
	plugins := s.plugins.Get(s.place.Top, func() []discovery { return s.discoveriesBelow(ctx, s.place.Top) })
	return slices.ContainsFunc(plugins, func(plugin discovery) bool {
		// Without a pattern this matches the folder itself.
		pattern := filepath.Join(s.place.Path, plugin.pattern)
		if !source.Within(pattern, s.place.Top) {
			return false
		}
		matches, _ := s.Tree.Glob(pattern)
		return len(matches) > 0
	})
}

// isForVaultPlugin looks for the marks by which argocd-vault-plugin discovers a source, wherever that plugin is defined.
func isForVaultPlugin(object *manifest.Object) bool {
	return object.Annotation("avp.kubernetes.io/path") != "" || hasText(object, func(text string) bool { return strings.Contains(text, "<path:") })
}

func hasPlaceholder(object *manifest.Object) bool {
	return hasText(object, deploy.HasPlaceholder)
}

func hasText(object *manifest.Object, picks func(string) bool) bool {
	return object.Kind != "CustomResourceDefinition" && len(manifest.PathsOf(object.Value, picks)) > 0
}

// discoveriesBelow searches all YAML, since a plugin's definition may be a file of its own, a ConfigMap's text, or values of Argo CD's chart.
func (d *Deployer) discoveriesBelow(ctx context.Context, top string) []discovery {
	files, _, _ := d.Tree.Walk(ctx, []string{top}, source.Selection{Wanted: directory.HasManifestName})
	return slices.Concat(parallel.Map(files, func(file source.File) []discovery {
		if file.Irregular {
			return nil
		}
		text, _ := d.Tree.Read(file.Real) // The survey reports a file that cannot be read.
		return discoveriesInText(text, deepestText)
	})...)
}

// deepestText allows for a file, with an Application's values as text, with a ConfigMap's text. Each level may repeat the next by aliases.
const deepestText = 3

func discoveriesInText(text []byte, levels int) (found []discovery) {
	// The quick test passes over the zero bytes of UTF-16.
	if letters := bytes.ReplaceAll(text, []byte{0}, nil); levels == 0 || !bytes.Contains(letters, []byte("discover")) || !bytes.Contains(letters, []byte("generate")) {
		return nil
	}
	for _, document := range parse.Documents("", text) {
		value, _ := document.Value()
		found = append(found, discoveriesIn(value, levels-1)...)
	}
	return found
}

func discoveriesIn(value any, levels int) (found []discovery) {
	if text, isText := value.(string); isText {
		return discoveriesInText([]byte(text), levels)
	}
	if rule := manifest.Map(value, "discover"); manifest.Map(value, "generate") != nil {
		pattern := cmp.Or(manifest.Text(rule, "fileName"), manifest.Text(rule, "find", "glob"))
		if pattern != "" || len(manifest.List(rule, "find", "command")) > 0 {
			return []discovery{{pattern}}
		}
	}
	for _, part := range slices.AppendSeq(slices.Clone(manifest.List(value)), maps.Values(manifest.Map(value))) {
		found = append(found, discoveriesIn(part, levels)...)
	}
	return found
}
