// Package helm renders charts as `helm template` does, in process and offline.
package helm

// Release is a chart with one set of values.
type Release struct {
	// Path is the chart's folder or archive.
	Path string `json:"path"`

	// Name is that of the resulting set.
	Name string `json:"name"`

	ReleaseName string `json:"releaseName"`
	Namespace   string `json:"namespace"`

	// Values lists files and Set lists KEY=VALUE pairs, as Helm's flags do.
	Values []string `json:"values"`
	Set    []string `json:"set"`

	// APIVersions adds to .Capabilities.APIVersions, for charts that look for a CRD.
	APIVersions []string `json:"apiVersions"`
}
