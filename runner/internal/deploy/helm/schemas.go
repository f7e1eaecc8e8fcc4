package helm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// referredSchemas holds the documents that a chart's values schemas refer to by URL, and those among them that are not in the cache.
type referredSchemas struct {
	documents map[string][]byte
	lacking   []manifest.Remote
}

func (l *Loader) schemasOf(c *Chart) (found referredSchemas) {
	found.documents = map[string][]byte{}
	seen := map[string]bool{}
	var visit func(text []byte, address string)
	visit = func(text []byte, address string) {
		var document any
		if !bytes.Contains(text, []byte(`"$ref"`)) || json.Unmarshal(text, &document) != nil {
			return
		}
		base, _ := url.Parse(address) // It was made from a URL.
		defined := map[string]bool{}
		for _, target := range referencesIn(document, base, defined) {
			if seen[target] || defined[target] {
				continue
			}
			seen[target] = true
			remote := manifest.Remote{Kind: manifest.RemoteFile, URL: target}
			if data, err := l.Tree.Read(l.Cache.Find(remote).Path); err != nil {
				found.lacking = append(found.lacking, remote)
			} else {
				found.documents[target] = data
				visit(data, target)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.contents)) {
		if path.Base(name) == "values.schema.json" {
			visit(c.contents[name], "")
		}
	}
	return found
}

// referencesIn lists the web addresses that a schema refers to. It adds to defined those that it gives to its own parts, by $id.
func referencesIn(schema any, base *url.URL, defined map[string]bool) (targets []string) {
	resolve := func(key string) *url.URL {
		written, _, _ := strings.Cut(manifest.Text(schema, key), "#")
		if resolved, err := base.Parse(written); written != "" && err == nil {
			return resolved
		}
		return nil
	}
	if own := resolve("$id"); own != nil {
		base, defined[own.String()] = own, true
	}
	if target := cmp.Or(resolve("$ref"), &url.URL{}); target.Scheme == "https" || target.Scheme == "http" {
		targets = append(targets, target.String())
	}
	for _, member := range slices.Concat(slices.Collect(maps.Values(manifest.Map(schema))), manifest.List(schema)) {
		targets = append(targets, referencesIn(member, base, defined)...)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
