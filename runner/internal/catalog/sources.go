package catalog

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck"
)

// Files maps the names of Rego files to their text.
type Files map[string]string

// Files returns the Rego of a built-in rule.
func (d *Definition) Files() Files {
	return Folder(d.Dir)
}

// Folder returns the Rego in an embedded folder, without its tests.
func Folder(dir string) Files {
	files := Files{}
	// A library that does not exist is left for the compiler to report.
	entries, _ := fs.ReadDir(crosscheck.Sources, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if path.Ext(name) != ".rego" || strings.HasSuffix(name, "_test.rego") {
			continue
		}
		if text, err := fs.ReadFile(crosscheck.Sources, name); err == nil {
			files[name] = string(text)
		}
	}
	return files
}

// AllFiles returns the Rego of every built-in rule and library.
func AllFiles(settings Settings) Files {
	files := Files{}
	// The patterns are well formed.
	rules, _ := fs.Glob(crosscheck.Sources, "policy/*/*")
	libraries, _ := fs.Glob(crosscheck.Sources, "lib/*")
	for _, dir := range slices.Concat(rules, libraries) {
		maps.Copy(files, Folder(dir))
	}
	files[SettingsFile] = settings.rego()
	return files
}

var libraryUse = regexp.MustCompile(`data\.lib\.(\w+)`)

// Libraries returns the files of every built-in library that the texts use, directly or not.
// The packages in replaced are left out.
func Libraries(settings Settings, texts []string, replaced []string) Files {
	files, seen := Files{}, map[string]bool{}
	for pending := slices.Clone(texts); len(pending) > 0; pending = pending[1:] {
		for _, use := range libraryUse.FindAllStringSubmatch(pending[0], -1) {
			name := use[1]
			if seen[name] || slices.Contains(replaced, "lib."+name) {
				continue
			}
			seen[name] = true
			library := Folder("lib/" + name)
			if name == "settings" {
				library = Files{SettingsFile: settings.rego()}
			}
			maps.Copy(files, library)
			pending = slices.AppendSeq(pending, maps.Values(library))
		}
	}
	return files
}
