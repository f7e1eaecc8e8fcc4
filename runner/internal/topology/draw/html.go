package draw

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

//go:embed page
var pageFiles embed.FS

// The scripts share one scope, and each uses only those before it.
var pageScripts = []string{"dom.js", "kinds.js", "model.js", "layers.js", "layout.js", "scene.js", "viewport.js", "panel.js", "main.js"}

// pageData is the JSON format, and what only the page shows.
type pageData struct {
	jsonGraph
	Title string `json:"title"`

	// Findings go by node id.
	Findings map[string][]pageFinding `json:"findings"`

	// Unread lists the input that could not be loaded, and so is not in the picture.
	Unread []pageFinding `json:"unread"`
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
	return page.Execute(out, map[string]any{
		"Title":      visible(picture.Title),
		"Data":       toPageData(picture),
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

	// A finding that several sets share names the object of only one of them.
	byIdentity := map[manifest.Identity][]*topology.Node{}
	for _, node := range picture.Nodes {
		byIdentity[node.Identity()] = append(byIdentity[node.Identity()], node)
	}
	for _, finding := range picture.Findings {
		shown := pageFinding{finding.Rule, finding.Severity, finding.Message, finding.Remedy, finding.Location}
		if finding.Object == nil {
			data.Unread = append(data.Unread, shown)
			continue
		}
		for _, node := range byIdentity[topology.RefOf(finding.Object).Identity()] {
			if slices.Contains(finding.Sets, node.Set) || len(finding.Sets) == 0 && node.Object == finding.Object {
				data.Findings[node.ID] = append(data.Findings[node.ID], shown)
			}
		}
	}
	return data
}
