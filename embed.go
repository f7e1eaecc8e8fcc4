// Package crosscheck holds the Rego sources that are built into the runner.
// It sits at the module root because go:embed cannot reach a parent folder.
package crosscheck

import "embed"

// Sources holds the rules (policy), their libraries (lib) and the host adapters (bundles).
//
//go:embed policy lib bundles
var Sources embed.FS

// ConfigSchema is the JSON Schema of .crosscheck.yaml, which editors and the runner both validate against.
//
//go:embed docs/crosscheck.schema.json
var ConfigSchema []byte
