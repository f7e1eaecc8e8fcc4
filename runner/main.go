// Runner checks Kubernetes manifests offline: will they apply, and work together?
package main

import (
	"os"

	"github.com/crosscheck/crosscheck/runner/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:]))
}
