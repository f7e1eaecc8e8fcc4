package deploy_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// toy follows objects of the kind App, which apply the file that they name, or the one that a ConfigMap names.
type toy struct {
	files   dt.Files
	renders atomic.Int32
}

func (*toy) Tool() manifest.Applier                 { return "toy" }
func (*toy) Owns(object *manifest.Object) bool      { return object.Kind == "App" }
func (d *toy) Follows(object *manifest.Object) bool { return d.Owns(object) }
func (d *toy) Leads(object *manifest.Object) bool   { return d.Owns(object) }

func (d *toy) Follow(_ context.Context, site deploy.Site) []*deploy.Unit {
	name := site.Owner.Text("spec", "file")
	if from := site.Owner.Text("spec", "from"); from != "" {
		settings := site.Find("", "ConfigMap", "default", from)
		if settings == nil {
			return site.Gives(deploy.Lacking(manifest.Gap{What: from}))
		}
		name = settings.Text("data", "file")
	}
	unit := site.Unit(toyFile{d, name})
	unit.Late = site.Owner.Text("spec", "late") != ""
	return []*deploy.Unit{unit}
}

type toyFile struct {
	*toy
	name string
}

func (f toyFile) Key() string     { return f.name }
func (f toyFile) Paths() []string { return []string{f.name} }

func (f toyFile) Render(context.Context) deploy.Output {
	f.renders.Add(1)
	text := f.files[f.name]
	if strings.HasPrefix(f.name, "grow") {
		text = app(f.name+"x", "file: "+f.name+"x")
	}
	return directory.Output(f.name, parse.Manifests(f.name, []byte(text)))
}

func app(name, spec string) string {
	return dt.Manifest("toy.example/v1", "App", name, "spec: {"+spec+"}")
}

func TestWorklist(t *testing.T) {
	settings := func(file string) string { return dt.Manifest("v1", "ConfigMap", "settings", "data: {file: "+file+"}") }
	for name, test := range map[string]struct {
		files       dt.Files
		want        string
		selfApplied bool
	}{
		"units lead to units": {files: dt.Files{"root": app("a", "file: a"), "a": app("b", "file: b"), "b": ""}, want: "a b root"},
		"a cycle ends":        {files: dt.Files{"root": app("a", "file: a"), "a": app("b", "file: b"), "b": app("b", "file: b")}, want: "a b root"},
		"a look-up waits for what comes later": {
			files: dt.Files{"root": app("a", "from: settings") + app("b", "file: b"), "b": app("c", "file: c"), "c": settings("d"), "d": ""}, want: "b c d root",
		},
		"even for a late unit":                     {files: dt.Files{"root": app("a", "from: settings") + app("b", "file: b, late: y_"), "b": settings("d"), "d": ""}, want: "b d root"},
		"what never comes is a gap":                {files: dt.Files{"root": app("a", "from: settings")}, want: "gap root"},
		"a root that applies itself is there once": {files: dt.Files{"root": app("self", "file: root") + app("a", "file: a"), "a": ""}, want: "a root", selfApplied: true},
	} {
		t.Run(name, func(t *testing.T) {
			deployer := &toy{files: test.files}
			deployment := deployFrom(t, deployer, "root")
			var got []string
			for _, applied := range deployment.Applied {
				got = append(append(got, applied.Paths()...), slices.Repeat([]string{"gap"}, len(applied.Gaps))...)
			}
			slices.Sort(got)
			dt.Equal(t, strings.Join(got, " "), test.want)
			dt.Equal(t, deployment.SelfApplied != nil, test.selfApplied)
			dt.Equal(t, int(deployer.renders.Load()), len(test.files))
		})
	}
}

func TestAUnitThatMakesItselfAnewEndsInAGap(t *testing.T) {
	applied := deployFrom(t, &toy{}, "grow").Applied
	dt.Equal(t, len(applied[len(applied)-1].Gaps), 1)
}

func TestEncryptedValuesAreUnknown(t *testing.T) {
	const ciphertext = "'ENC[AES256_GCM,data:AA==]'"
	deployer := &toy{files: dt.Files{"root": dt.Manifest("v1", "Secret", "a", "stringData: {key: "+ciphertext+"}, sops: {mac: "+ciphertext+"}") + dt.Manifest("v1", "Secret", ciphertext, "")}}
	applied := deployFrom(t, deployer, "root").Applied[0]
	dt.Equal(t, applied.Unseen, []string{manifest.AnyNamespace})
	dt.Equal(t, len(applied.Objects()), 1)
	dt.Equal(t, applied.Objects()[0].Unknown, []manifest.Path{{"stringData", "key"}})
	dt.Equal(t, applied.Objects()[0].Value["sops"], nil)
}

func deployFrom(t *testing.T, deployer *toy, root string) *deploy.Deployment {
	t.Helper()
	worklist := &deploy.Worklist{Tree: new(source.Tree), Deployers: []deploy.Deployer{deployer}, Namespace: "default"}
	return worklist.Deploy(t.Context(), &deploy.Root{Applied: []*deploy.Applied{worklist.Apply(t.Context(), &deploy.Unit{Source: toyFile{deployer, root}})}})
}

func TestAForecastThatIsInterruptedGivesNothing(t *testing.T) {
	deployer := &toy{files: dt.Files{"root": app("a", "file: a")}}
	worklist := &deploy.Worklist{Tree: new(source.Tree), Deployers: []deploy.Deployer{deployer}}
	root := &deploy.Root{Applied: []*deploy.Applied{worklist.Apply(t.Context(), &deploy.Unit{Source: toyFile{deployer, "root"}})}}
	ctx, cancel := context.WithCancel(t.Context())
	dt.Equal(t, worklist.Forecast(ctx, root), map[string]bool{"a": true})
	cancel()
	dt.Equal(t, worklist.Forecast(ctx, root), nil)
}
