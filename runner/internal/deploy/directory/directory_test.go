package directory_test

import (
	"context"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func TestAFileIsParsedOnce(t *testing.T) {
	reader := &directory.Reader{Tree: dt.Files{"a.yaml": dt.ConfigMap("a")}.Options().Tree}
	dt.Equal(t, reader.Sniff(source.File{Name: "a.yaml", Real: "/repo/a.yaml"}).Objects[0] == reader.Manifests("/repo/a.yaml").Objects[0], true)
}

func TestOtherYAMLIsAFaultOnlyWhereManifestsAreDue(t *testing.T) {
	reader := &directory.Reader{Tree: dt.Files{"a.yaml": "replicas: 2\n"}.Options().Tree}
	dt.Equal(t, reader.Sniff(source.File{Name: "a.yaml", Real: "/repo/a.yaml"}).Skipped, true)
	dt.Equal(t, reader.Manifests("/repo/a.yaml").Findings[0].Rule, "missing-type")
}

func TestAStreamIsGivenUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dt.Equal(t, directory.ReadStream(ctx, "pipe", func() ([]byte, error) {
		cancel()
		<-t.Context().Done()
		return nil, nil
	}).Skipped, true)
}
