package e2e_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileName     = regexp.MustCompile(`^# ([\w./-]+\.(?:yaml|rego))\n`)
	markdownLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)

	// outside matches the commands that need a cluster, the network or a checkout, and gator, which is slow and has tests of its own.
	outside = regexp.MustCompile(`^(make|git|cd|go|tar|sha256sum|source|opa|gator) |runner fetch|kubectl |kustomize build|https://`)
)

func manualPages(t *testing.T) []string {
	t.Helper()
	var pages []string
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/guides/*.md"} {
		found, err := filepath.Glob(filepath.Join(repoRoot, pattern))
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, found...)
	}
	return pages
}

// sampleProject holds every path that the manual's commands name.
func sampleProject(t *testing.T) string {
	t.Helper()
	const chart = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"
	dir := filepath.Join(tree(t, files{"platform/a.yaml": configMapNamed("platform")}), "project")
	write(t, dir, files{
		"charts/shop/Chart.yaml": chart, "charts/shop/templates/a.yaml": configMapNamed("shop"), "live.yaml": "{}\n",
		"vendor/cert-manager/Chart.yaml": chart, "vendor/cert-manager/crds/a.yaml": read(t, repoRoot, "policy/schema/invalid-crd/good.yaml"),
		"cluster.yaml": configMapNamed("live"), ".gitignore": "/*\n!/k8s\n", ".git/HEAD": "",
	})
	for target, source := range map[string]string{"examples": "examples", "k8s": "examples/shop"} {
		if err := os.CopyFS(filepath.Join(dir, target), os.DirFS(filepath.Join(repoRoot, source))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// TestManual works through each page: it saves the blocks that start with a file name, runs the
// commands of `sh` blocks, and compares the output of `console` blocks.
func TestManual(t *testing.T) {
	t.Parallel()
	tool(t, "conftest")
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := sampleProject(t)
			for _, block := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
				followBlock(t, dir, block[1], strings.ReplaceAll(block[2], "bin/runner", "runner"))
			}
		})
	}
}

func followBlock(t *testing.T, dir, language, text string) {
	t.Helper()
	switch name := fileName.FindStringSubmatch(text); {
	case language == "sh":
		for line := range strings.Lines(text) {
			if outside.MatchString(line) {
				continue
			}
			if result := shell(t, dir, line); result.exit > 1 || strings.Contains(result.stderr, "Error:") {
				t.Errorf("%s exits %d: %s", line, result.exit, result.stderr)
			}
		}
	case language == "console":
		command, want, _ := strings.Cut(strings.TrimPrefix(text, "$ "), "\n")
		equal(t, shell(t, dir, command).stdout, want)
	case name != nil && name[1] == ".crosscheck.yaml":
		// Its paths are the reader's, so it is only validated.
		equal(t, run(t, tree(t, files{name[1]: text}), "rules").stderr, "")
	case name != nil:
		write(t, dir, files{name[1]: text})
	}
}

func TestManualLinks(t *testing.T) {
	t.Parallel()
	for _, page := range manualPages(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", filepath.Base(page), link[1])
			} else if link[2] != "" && !slices.Contains(anchors(read(t, target)), link[2]) {
				t.Errorf("%s links to %s#%s, which is no heading", filepath.Base(page), link[1], link[2])
			}
		}
	}
}

// anchors spells a page's headings as GitHub does in links.
func anchors(page string) (found []string) {
	for line := range strings.Lines(codeBlock.ReplaceAllString(page, "")) {
		if strings.HasPrefix(line, "#") {
			found = append(found, strings.ReplaceAll(strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), "")), " ", "-"))
		}
	}
	return found
}
