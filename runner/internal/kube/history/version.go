package history

import (
	"fmt"
	"strings"
)

// ParseMinor reads the NN of a version such as 1.NN or v1.NN.2.
func ParseMinor(version string) (int, error) {
	var minor int
	if _, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "1.%d", &minor); err != nil || minor < 0 {
		return 0, fmt.Errorf("%q is not a Kubernetes version; write one such as 1.34", version)
	}
	return minor, nil
}
