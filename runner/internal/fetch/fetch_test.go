package fetch

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/fetchtest"
	"github.com/crosscheck/crosscheck/runner/internal/fetch/web"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

type files = fetchtest.Files

// bench is a host, and a cache and stored logins that start empty.
type bench struct {
	*fetchtest.Host
	t              *testing.T
	folder, logins string
	mirrors        []string
	update         bool
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{Host: fetchtest.NewHost(t), t: t, folder: t.TempDir(), logins: t.TempDir()}
	b.mirrors = b.Mirrors()
	t.Setenv("HELM_REPOSITORY_CONFIG", filepath.Join(b.logins, "repositories.yaml"))
	t.Setenv("HELM_REGISTRY_CONFIG", filepath.Join(b.logins, "helm.json"))
	t.Setenv("DOCKER_CONFIG", b.logins)
	return b
}

func (b *bench) storeLogin(file, text string) {
	if err := os.WriteFile(filepath.Join(b.logins, file), []byte(text), 0o600); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) find(remote manifest.Remote) cache.Entry {
	return cache.At(source.Disk(), b.folder).Find(remote)
}

// fetch gives the version or error of each remote that it tried, for a repository that needs these.
func (b *bench) fetch(needed ...manifest.Remote) map[manifest.Remote]string {
	mirrors, err := web.ParseMirrors(b.mirrors)
	if err != nil {
		b.t.Error(err)
		return nil
	}
	stored, results := cache.At(source.Disk(), b.folder), map[manifest.Remote]string{}
	_, err = Run(b.t.Context(), Options{
		Cache: stored, Mirrors: mirrors, Catalog: "https://catalog.example", Update: b.update,
		Survey: func(context.Context) (lacking []manifest.Remote, _ error) {
			for _, remote := range needed {
				if stored.Find(remote).Path == "" {
					lacking = append(lacking, remote)
				}
			}
			return lacking, nil
		},
		Done: func(outcome Outcome, _, _ int) {
			if results[outcome.Remote] = "got " + outcome.Entry.Version; outcome.Err != nil {
				results[outcome.Remote] = outcome.Err.Error()
			}
		},
	})
	if err != nil {
		b.t.Error(err)
	}
	return results
}

// expect fetches the remotes together. Each result must hold its text.
func (b *bench) expect(wants map[manifest.Remote]string) {
	b.t.Helper()
	var needed []manifest.Remote
	for remote := range wants {
		needed = append(needed, remote)
	}
	results := b.fetch(needed...)
	for remote, want := range wants {
		if !strings.Contains(results[remote], want) {
			b.t.Errorf("%s: got %q, want %q", remote, results[remote], want)
		}
	}
}

func (b *bench) read(remote manifest.Remote, name string) string {
	data, _ := os.ReadFile(filepath.Join(b.find(remote).Path, name))
	return string(data)
}

func chart(name, version string) manifest.Remote {
	return manifest.Remote{Kind: manifest.RemoteChart, URL: "https://charts.example/stable", Name: name, Range: version}
}

func (b *bench) publish(name string, versions ...string) {
	for _, version := range versions {
		b.Publish("charts.example/stable", name, version, fetchtest.Chart(name, version, nil))
	}
}

func TestVersionsOfARepository(t *testing.T) {
	b := newBench(t)
	b.publish("web", "1.0.0", "1.10.0", "1.9.0", "v2.0.0", "3.0.0-rc.1")
	b.expect(map[manifest.Remote]string{
		chart("web", "1.9.0"): "got 1.9.0", chart("web", "1.x"): "got 1.10.0", chart("web", ">=1.0.0 <1.5"): "got 1.0.0",
		chart("web", ""): "got v2.0.0", chart("web", "2.0.0"): "got v2.0.0", chart("web", ">2.0.0-0"): "got 3.0.0-rc.1",
		chart("web", "1.9.1"): "has no version `1.9.1`; its latest is 3.0.0-rc.1", chart("wbe", "1"): "has no chart `wbe`; did you mean `web`?",
	})
	indexes := 0
	for _, request := range b.Requests() {
		if strings.HasSuffix(request.URL.Path, "index.yaml") {
			indexes++
		}
	}
	if indexes != 1 || b.find(chart("web", "1.9.1")).Absent == "" {
		t.Errorf("the index was read %d times, and the absent version is %+v", indexes, b.find(chart("web", "1.9.1")))
	}
}

func TestOnlyAnUpdateAsksAgain(t *testing.T) {
	b := newBench(t)
	b.publish("web", "1.0.0")
	needed := []manifest.Remote{chart("web", "1.x"), {Kind: manifest.RemoteSchema, Name: "example.com/absent_v1.json"}}
	b.fetch(needed...)
	b.publish("web", "1.1.0")
	b.Requests()
	if results := b.fetch(needed...); len(results)+len(b.Requests()) > 0 {
		t.Errorf("a second run fetched %v", results)
	}
	b.update = true
	b.expect(map[manifest.Remote]string{needed[0]: "got 1.1.0"})
	b.Close()
	b.expect(map[manifest.Remote]string{needed[0]: "refused"})
	if entry := b.find(needed[0]); entry.Version != "1.1.0" {
		t.Errorf("after an update that failed, the entry is %+v", entry)
	}
}

func TestBadChartsAreRefusedAndTheRestIsKept(t *testing.T) {
	b := newBench(t)
	b.publish("good", "1.0.0")
	b.publish("changed", "1.0.0")
	b.Put("charts.example/stable/changed-1.0.0.tgz", fetchtest.Chart("changed", "1.0.0", files{"values.yaml": "a: 1"}))
	for name, packed := range map[string]string{
		"climbs": fetchtest.Archive(files{"climbs/Chart.yaml": "name: climbs", "../outside": "x"}),
		"links":  fetchtest.Chart("links", "1.0.0", files{"values.yaml": "-> ../../secret"}),
		"text":   "no archive",
	} {
		b.Publish("charts.example/stable", name, "1.0.0", packed)
	}
	wants := map[manifest.Remote]string{
		chart("good", ""): "got 1.0.0", chart("changed", ""): "but the index says", chart("text", ""): "no .tgz archive",
		chart("climbs", ""): "leaves the archive's folder", chart("links", ""): "leaves the archive's folder",
	}
	b.expect(wants)
	for remote := range wants {
		if isKept := b.find(remote) != (cache.Entry{}); isKept != (remote.Name == "good") {
			t.Errorf("%s has the entry %+v", remote, b.find(remote))
		}
	}
}

func TestADamagedCacheIsMended(t *testing.T) {
	b := newBench(t)
	b.publish("web", "1.0.0")
	b.fetch(chart("web", ""))
	if err := os.Truncate(b.find(chart("web", "")).Path, 10); err != nil {
		t.Fatal(err)
	}
	b.expect(map[manifest.Remote]string{chart("web", ""): "got 1.0.0"})
	if b.read(chart("web", ""), "") != fetchtest.Chart("web", "1.0.0", nil) {
		t.Error("the chart is not whole again")
	}
}

func TestARepositorysLoginStaysWithItsHost(t *testing.T) {
	b := newBench(t)
	other, packed := fetchtest.NewHost(t), fetchtest.Chart("web", "1.0.0", nil)
	other.Put("web.tgz", packed)
	b.publish("own", "1.0.0")
	b.List("charts.example/stable", "listed", "1.0.0", other.URL+"/web.tgz", packed)
	b.List("charts.example/stable", "moved", "1.0.0", "moved.tgz", packed)
	b.Handle("charts.example/stable/moved.tgz", http.RedirectHandler(other.URL+"/web.tgz", http.StatusFound).ServeHTTP)
	for _, file := range []string{"index.yaml", "own-1.0.0.tgz", "moved.tgz"} {
		b.RequireLogin("charts.example/stable/"+file, "ann", "secret")
	}
	b.mirrors = []string{b.mirrors[0]}

	b.storeLogin("repositories.yaml", "repositories: [{url: https://charts.example/stable, username: ann, password: secret}]")
	b.expect(map[manifest.Remote]string{chart("own", ""): "401"}) // That login is not the mirror's.

	b.storeLogin("repositories.yaml", "repositories: [{url: "+b.URL+"/charts.example/stable, username: ann, password: secret}]")
	b.expect(map[manifest.Remote]string{chart("own", ""): "got", chart("listed", ""): "got", chart("moved", ""): "got"})
	requests := other.Requests()
	if len(requests) != 2 || requests[0].Header.Get("Authorization")+requests[1].Header.Get("Authorization") != "" {
		t.Errorf("the other host got %+v", requests)
	}
}

func inRegistry(ref, versions string) manifest.Remote {
	return manifest.Remote{Kind: manifest.RemoteChart, URL: "oci://registry.example/charts/web", Ref: ref, Range: versions}
}

func TestVersionsOfARegistry(t *testing.T) {
	b := newBench(t)
	digests := map[string]string{}
	for _, tag := range []string{"1.0.0", "1.2.0_build.7", "2.0.0", "latest"} {
		digests[tag] = b.Push("registry.example/charts/web", tag, fetchtest.ChartLayer, fetchtest.Chart("web", tag, nil))
	}
	filtered := inRegistry("", "*")
	filtered.Filter = `^1\.0`
	b.expect(map[manifest.Remote]string{
		inRegistry("", "1.0.0"): "got 1.0.0", inRegistry("", "^1"): "got 1.2.0+build.7", inRegistry("", ""): "got 2.0.0", inRegistry("latest", ""): "got latest",
		inRegistry(digests["1.0.0"], ""): "got sha256:", filtered: "got 1.0.0",
		inRegistry("", "3.0.0"): "has no version `3.0.0`", inRegistry("newest", ""): "has no tag or digest `newest`",
	})
	if b.read(inRegistry(digests["1.0.0"], ""), "") != fetchtest.Chart("web", "1.0.0", nil) {
		t.Error("the digest led to another chart")
	}
}

func TestARegistrysContentIsVerified(t *testing.T) {
	b := newBench(t)
	packed := fetchtest.Chart("web", "1.0.0", nil)
	b.Push("registry.example/charts/web", "1.0.0", fetchtest.ChartLayer, packed)
	b.Put("v2/registry.example/charts/web/blobs/"+fetchtest.Digest(packed), strings.Repeat("x", len(packed)))
	pinned := fetchtest.Digest("another manifest")
	b.Put("v2/registry.example/charts/web/manifests/"+pinned, `{"layers": []}`)
	b.expect(map[manifest.Remote]string{inRegistry("1.0.0", ""): "does not have the digest", inRegistry(pinned, ""): "digest mismatch"})
}

func TestARegistryWithALogin(t *testing.T) {
	for _, file := range []string{"helm.json", "config.json"} {
		t.Run(file, func(t *testing.T) {
			b := newBench(t)
			b.Push("registry.example/charts/web", "1.0.0", fetchtest.ChartLayer, fetchtest.Chart("web", "1.0.0", nil))
			b.RequireToken("ann", "secret")
			login := `{"auths": {%q: {"auth": "` + base64.StdEncoding.EncodeToString([]byte("ann:secret")) + `"}}}`
			b.storeLogin(file, fmt.Sprintf(login, "registry.example"))
			b.expect(map[manifest.Remote]string{inRegistry("1.0.0", ""): "401 Unauthorized; if it is private, run `helm registry login`"})
			b.storeLogin(file, fmt.Sprintf(login, b.Listener.Addr()))
			b.expect(map[manifest.Remote]string{inRegistry("1.0.0", ""): "got 1.0.0"})
		})
	}
}

func TestArtifacts(t *testing.T) {
	b := newBench(t)
	b.Push("registry.example/apps", "good", fetchtest.FluxLayer, fetchtest.Archive(files{"./web/a.yaml": "a", "web/b.yaml": "-> a.yaml"}))
	b.Push("registry.example/apps", "bad", fetchtest.FluxLayer, fetchtest.Archive(files{"web/../../a.yaml": "a"}))
	at := func(tag string) manifest.Remote {
		return manifest.Remote{Kind: manifest.RemoteArtifact, URL: "oci://registry.example/apps", Ref: tag}
	}
	b.expect(map[manifest.Remote]string{at("good"): "got good", at("bad"): "leaves the archive's folder"})
	if got := b.read(at("good"), "web/b.yaml"); got != "a" {
		t.Errorf("the link reads %q", got)
	}
}

func revision(ref, versions string) manifest.Remote {
	return manifest.Remote{Kind: manifest.RemoteGit, URL: "https://git.example/acme/apps", Ref: ref, Range: versions}
}

func TestGitRevisions(t *testing.T) {
	b := newBench(t)
	repository := b.Repository("git.example/acme/apps")
	commits := map[string]string{}
	for _, step := range []string{"first", "second", "v1.0.0", "v1.1.0", "last"} {
		if commits[step] = repository.Commit(files{"step": step}); step[0] == 'v' {
			repository.Git("tag", "--annotate", "--message", step, step)
		}
	}
	bySSH := manifest.Remote{Kind: manifest.RemoteGit, URL: "git@git.example:acme/apps.git", Ref: "main"}
	for remote, want := range map[manifest.Remote]string{
		revision("", ""): "last", bySSH: "last", revision("v1.0.0", ""): "v1.0.0", revision("", "1.x"): "v1.1.0",
		revision(commits["first"], ""): "first", revision(commits["second"][:8], ""): "second",
	} {
		if results := b.fetch(remote); b.read(remote, "step") != want {
			t.Errorf("%s gives %q, want %q: %v", remote, b.read(remote, "step"), want, results)
		}
	}
	b.expect(map[manifest.Remote]string{revision("mian", ""): "has no branch or tag `mian`"})
}

func TestALinkCannotLeaveItsRepository(t *testing.T) {
	b := newBench(t)
	b.storeLogin("secret", "the user's")
	b.Repository("git.example/acme/apps").Commit(files{
		"a/file": "theirs", "inside": "-> a/file", "absolute": "-> " + filepath.Join(b.logins, "secret"), "a/top": "-> ..", "above": "-> a/top/..",
	})
	b.fetch(revision("", ""))
	for name, isKept := range map[string]bool{"inside": true, "absolute": false, "above": false} {
		if _, err := os.Lstat(filepath.Join(b.find(revision("", "")).Path, name)); isKept != (err == nil) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBases(t *testing.T) {
	b := newBench(t)
	repository := b.Repository("github.com/acme/apps")
	repository.Commit(files{"web/base/kustomization.yaml": "old"})
	repository.Git("tag", "v1")
	repository.Commit(files{"web/base/kustomization.yaml": "new"})
	b.Put("github.com/acme/apps/releases/download/v1/all.yaml", "file")
	base := func(url string) manifest.Remote { return manifest.Remote{Kind: manifest.RemoteBase, URL: url} }
	for url, want := range map[string]string{
		"github.com/acme/apps/web/base?ref=v1":                       "old",
		"https://github.com/acme/apps//web/base?version=v1":          "old",
		"ssh://git@github.com/acme/apps.git/web/base":                "new",
		"git@github.com:acme/apps/web/base/":                         "new",
		"https://github.com/acme/apps/web/base":                      "new",
		"https://github.com/acme/apps/releases/download/v1/all.yaml": "file",
	} {
		if results := b.fetch(base(url)); b.read(base(url), "kustomization.yaml")+b.read(base(url), "") != want {
			t.Errorf("%s does not give %q: %v", url, want, results)
		}
	}
	b.expect(map[manifest.Remote]string{base("github.com/acme/apps/web/bsae"): "has no folder `web/bsae`", base("github.com/acme/apps//../.."): "no address"})
}

func TestRunsSideBySide(t *testing.T) {
	b := newBench(t)
	b.publish("web", "1.0.0")
	b.Repository("git.example/acme/apps").Commit(files{"step": "only"})
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for remote, result := range b.fetch(chart("web", ""), revision("", "")) {
				if !strings.HasPrefix(result, "got") {
					t.Errorf("%s: %s", remote, result)
				}
			}
		})
	}
	runs.Wait()
	left, _ := os.ReadDir(filepath.Join(b.folder, "v1", "unfinished"))
	if b.read(revision("", ""), "step") != "only" || b.find(chart("web", "")).Path == "" || len(left) > 0 {
		t.Errorf("the cache is not sound; unfinished: %v", left)
	}
}
