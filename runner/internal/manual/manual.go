// Package manual presents rules from their METADATA: in the terminal, and as the reference in docs/rules.
package manual

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"text/template"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

//go:embed *.tmpl
var sources embed.FS

func render(out io.Writer, name string, data any) error {
	templates, err := template.New("").Funcs(template.FuncMap{
		"join":    func(items []string) string { return strings.Join(items, ", ") },
		"literal": catalog.Literal,
		"state":   state,
		"indent":  func(text string) string { return "    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") },
		"cell":    strings.NewReplacer("|", `\|`, "\n", " ").Replace,
		"has":     func(params map[string]any, name string) bool { return params[name] != nil },
	}).ParseFS(sources, "*.tmpl")
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(out, name, data)
}

func state(rule *catalog.Rule) string {
	if rule.Enabled {
		return "on"
	}
	return "off"
}

// List writes a line for each rule.
func List(out io.Writer, rules []*catalog.Rule) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "RULE\tCATEGORY\tSEVERITY\tSTATE\tTITLE")
	for _, rule := range rules {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", rule.ID, rule.Category, rule.Severity, state(rule), rule.Title)
	}
	return table.Flush()
}

// ListJSON writes the rules as a JSON array.
func ListJSON(out io.Writer, rules []*catalog.Rule) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rules)
}

// Explain writes all that is known about a rule.
func Explain(out io.Writer, rule *catalog.Rule) error {
	return render(out, "explain.tmpl", rule)
}

// Reference returns the pages of the rule reference by file name: an index, and one for each category.
func Reference(rules []*catalog.Rule) (map[string]string, error) {
	byCategory := map[string][]*catalog.Rule{}
	for _, rule := range rules {
		byCategory[rule.Category] = append(byCategory[rule.Category], rule)
	}
	var page strings.Builder
	if err := render(&page, "index.tmpl", rules); err != nil {
		return nil, err
	}
	pages := map[string]string{"README.md": page.String()}
	for category, rules := range byCategory {
		page.Reset()
		if err := render(&page, "category.tmpl", rules); err != nil {
			return nil, err
		}
		pages[category+".md"] = page.String()
	}
	return pages, nil
}
