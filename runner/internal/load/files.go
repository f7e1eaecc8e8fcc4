package load

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/helm"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
)

const stdinName = "<stdin>"

// looseFile is a file of manifests that no chart or kustomization uses.
type looseFile struct {
	find.File
	output render.Output
}

func (f *looseFile) folder() string {
	if f.Name == stdinName {
		return stdinName
	}
	return path.Dir(f.Name)
}

func (s *survey) readFiles(ctx context.Context, withStdin bool) {
	var wanted []find.File
	suites := s.testSuites()
	for _, file := range s.tree.Files {
		s.met[file.Real] = true
		if suites[filepath.Dir(file.Real)] && !slices.Contains(s.paths, file.Real) {
			continue
		}
		if !s.claimed[file.Real] && !s.values[file.Real] && !s.taken(file.Real) && !s.Ignored(file.Name) {
			wanted = append(wanted, file)
		}
	}
	if withStdin {
		wanted = append(wanted, find.File{Entry: find.Entry{Name: stdinName, Real: stdinName}, Stream: true})
	}
	s.files = parallel.Map(wanted, func(file find.File) *looseFile { return s.readFile(ctx, file) })
	s.files = slices.DeleteFunc(s.files, func(file *looseFile) bool { return file == nil })
}

// readFile returns nil for a file that holds no manifests.
func (s *survey) readFile(ctx context.Context, file find.File) *looseFile {
	if ctx.Err() != nil {
		return nil
	}
	loose := &looseFile{File: file}
	data, err := s.read(ctx, file)
	if err != nil {
		loose.output.Fail(find.Unreadable(file.Name, err))
	} else {
		read := parse.File
		if file.Stream {
			read = parse.Manifests
		}
		parsed := read(file.Name, data)
		if parsed.Skipped || isAnsibleTemplate(file.Real, data) || s.isYttTemplate(file, data) || file.Chart != "" && helm.IsMaterial(file.Chart, file.Real, data) {
			return nil
		}
		if k := s.kustomizationAbove(file.Real); k != nil && k.IsIdlePatch(file.Real, data, parsed.Objects) {
			return nil
		}
		loose.output = render.FromParsed(parsed)
	}
	loose.output.Files = []string{file.Real}
	return loose
}

// isAnsibleTemplate reports whether a file of an Ansible role's templates/ folder is Jinja, not YAML.
func isAnsibleTemplate(file string, data []byte) bool {
	role, _, inRole := strings.Cut(filepath.ToSlash(file), "/templates/")
	return inRole && (bytes.Contains(data, []byte("{{")) || bytes.Contains(data, []byte("{%"))) && find.IsFolder(filepath.Join(role, "tasks"))
}

// yttCode matches the comments that ytt runs. They stand for values, so the YAML around them is incomplete.
var yttCode = regexp.MustCompile(`(?m)^#@ ?(load\(|overlay/)|: #@ `)

// isYttTemplate reports whether a file that the user did not name is input for ytt.
func (s *survey) isYttTemplate(file find.File, data []byte) bool {
	return bytes.Contains(data, []byte("#@")) && !file.Stream && !slices.Contains(s.paths, file.Real) && yttCode.Match(data)
}

func (s *survey) read(ctx context.Context, file find.File) ([]byte, error) {
	if !file.Stream {
		return find.Read(file.Real)
	}
	// A stream may never end, and the user must still be able to stop the run.
	var data []byte
	err := render.Guard(ctx, func() (err error) {
		if file.Name == stdinName {
			data, err = find.ReadStream(s.Stdin)
		} else {
			data, err = find.ReadNamed(file.Name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

// kustomizationAbove returns the kustomization that is nearest above a file, or nil.
func (s *survey) kustomizationAbove(file string) *kustomize.Kustomization {
	for folder := filepath.Dir(file); len(s.kustomizations) > 0 && folder != file; file, folder = folder, filepath.Dir(folder) {
		if k := s.kustomizations[folder]; k != nil {
			return k
		}
	}
	return nil
}
