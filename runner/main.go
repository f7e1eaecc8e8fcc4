// Runner checks Kubernetes manifests offline: will they apply, and work together?
package main

import (
	"os"

	"github.com/crosscheck/crosscheck/runner/internal/cli"
	"github.com/crosscheck/crosscheck/runner/internal/collector"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/topology/cuerules"
)

func main() {
	sandbox.Serve(append(load.Jobs, cuerules.Job)...)
	collector.Tune()
	os.Exit(cli.Run(os.Args[1:]))
}
