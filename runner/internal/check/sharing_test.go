package check_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Objects from files share their equal parts, so a stage that changed one in place would change others too.
func TestARunLeavesObjectsAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	files, compared := os.DirFS("../../../testdata"), 0
	inputs, _ := fs.Glob(files, "cases/*/input")
	for _, input := range inputs {
		options := dt.Files{}.Options(input)
		options.Tree = source.New(files, "/")
		result, err := run(t, options, false)
		if err != nil {
			continue // Some cases are of input that stops a run.
		}
		for _, object := range result.Objects {
			// A deployer, decryption and the hiding of secrets give an object new values.
			text, isWritten := parse.TextOf(object)
			if written := parse.Manifests("", []byte(text)).Objects; isWritten && len(written) == 1 && !object.Delivery.Claimed && !deploy.IsEncrypted(object) && !object.IsSecret() {
				compared++
				dt.Equal(t, []any{input, object.Value}, []any{input, written[0].Value})
			}
		}
	}
	if compared == 0 {
		t.Error("no object was compared")
	}
}
