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

	"github.com/crosscheck/crosscheck/runner/internal/inert"
)

//go:embed page
var pageFiles embed.FS

// The scripts share one scope, and each uses only those before it.
var pageScripts = []string{
	"dom.js", "kinds.js", "model.js", "overview.js", "columns.js", "layers.js", "layout.js", "text.js", "arrows.js", "scene.js", "svgfile.js",
	"viewport.js", "panel.js", "view.js", "search.js", "keys.js", "main.js",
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
