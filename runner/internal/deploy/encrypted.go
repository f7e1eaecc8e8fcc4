package deploy

import (
	"fmt"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// withEncryptedAsGaps makes a gap of each file that was read as empty because git-crypt has locked it.
func withEncryptedAsGaps(tree *source.Tree, output Output) Output {
	for _, file := range output.Files {
		if !tree.IsEncrypted(file.Path) {
			continue
		}
		name := tree.Name(file.Path)
		output.Lack(manifest.Gap{Kind: manifest.GapEncrypted, What: name, Finding: manifest.Finding{
			Message: "git-crypt has encrypted this file, so it is not checked", Remedy: "Run `git-crypt unlock` first.", Location: manifest.Location{File: name},
		}})
		if why := fmt.Sprintf("it was built without `%s`, which is encrypted", name); file.Part {
			output = output.Doubted(why).WithDoubtfulFindings(why)
		}
	}
	return output
}
