package draw

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

//go:embed page
var pageFiles embed.FS

// The scripts share one scope, and each uses only those before it.
var pageScripts = []string{"dom.js", "kinds.js", "model.js", "columns.js", "layers.js", "layout.js", "scene.js", "viewport.js", "panel.js", "main.js"}

// pageData is the JSON format, and what only the page shows.
type pageData struct {
	jsonGraph
	Title string `json:"title"`

	// Findings go by node id.
	Findings map[string][]pageFinding `json:"findings"`
	Unread   []pageFinding            `json:"unread"`
}

type pageFinding struct {
	Rule     string            `json:"rule"`
	Severity manifest.Severity `json:"severity"`
	Message  string            `json:"message"`
	Remedy   string            `json:"remedy"`
	Location manifest.Location `json:"location"`
}

func writeHTML(out *bytes.Buffer, picture Picture) error {
	page, err := template.ParseFS(pageFiles, "page/index.html")
	if err != nil {
		return fmt.Errorf("reading the page: %w", err)
	}
	script, scriptErr := concatenate(pageScripts...)
	pageStyle, pageErr := concatenate("page.css")
	graphStyle, graphErr := concatenate("graph.css")
	if err := errors.Join(scriptErr, pageErr, graphErr); err != nil {
		return fmt.Errorf("reading the page: %w", err)
	}
	data, err := json.Marshal(toPageData(picture)) // It escapes what would end a script.
	if err != nil {
		return err
	}
	return page.Execute(out, map[string]any{
		"Title":      inert.Text(picture.Title),
		"Data":       template.JS(inert.JSON(data)),
		"Script":     template.JS(script),
		"PageStyle":  template.CSS(pageStyle),
		"GraphStyle": template.CSS(graphStyle),

		// The browser itself then refuses every request, and any script but this one.
		"Policy": fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; script-src %s; style-src %s %s",
			digest(script), digest(pageStyle), digest(graphStyle)),
	})
}

func concatenate(names ...string) (string, error) {
	var text []byte
	for _, name := range names {
		content, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			return "", err
		}
		text = append(text, content...)
	}
	// Browsers hash the text with plain line ends, whatever the checkout gave these files.
	return string(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))), nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func toPageData(picture Picture) pageData {
	data := pageData{jsonGraph: toJSON(picture.Graph), Title: picture.Title, Findings: map[string][]pageFinding{}, Unread: []pageFinding{}}
	for _, finding := range picture.Unread {
		data.Unread = append(data.Unread, toPageFinding(finding))
	}

	// A finding that several sets share names the object of only one of them, and the others may be in other namespaces.
	type name struct{ set, kind, name string }
	named := map[name][]*topology.Node{}
	for _, node := range picture.Nodes {
		if key := (name{node.Set, node.Kind, node.Name}); state(node) == "" {
			named[key] = append(named[key], node)
		}
	}
	for _, finding := range picture.Findings {
		if finding.Object == nil {
			continue
		}
		ref := topology.RefOf(finding.Object)
		for _, set := range finding.Sets {
			nodes := named[name{set, ref.Kind, ref.Name}]
			i := slices.IndexFunc(nodes, func(node *topology.Node) bool { return node.Identity() == ref.Identity() })
			if i < 0 && len(finding.Sets) > 1 {
				i = slices.IndexFunc(nodes, func(node *topology.Node) bool { return *locate(node.Object, finding.Path) == finding.Location })
			}
			if i >= 0 {
				data.Findings[nodes[i].ID] = append(data.Findings[nodes[i].ID], toPageFinding(finding))
			}
		}
	}
	return data
}

func toPageFinding(finding manifest.Finding) pageFinding {
	return pageFinding{finding.Rule, finding.Severity, finding.Text(), finding.Remedy, finding.Location}
}
