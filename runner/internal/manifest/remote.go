package manifest

import (
	"cmp"
	"regexp"
	"strings"
)

// RemoteKind is the sort of thing that `runner fetch` downloads.
type RemoteKind string

// The kinds of remote.
const (
	// RemoteChart is a chart in a Helm repository or an OCI registry, or a packaged one at a URL.
	RemoteChart RemoteKind = "chart"
	// RemoteGit is a revision of a git repository.
	RemoteGit RemoteKind = "git"
	// RemoteArtifact is an archive of manifests in an OCI registry.
	RemoteArtifact RemoteKind = "artifact"
	// RemoteBase is a file, or a folder of a git repository, as a kustomization spells it.
	RemoteBase RemoteKind = "base"
	// RemoteFile is a file at a URL.
	RemoteFile RemoteKind = "file"
	// RemoteSchema is the catalogue's schema of a kind, by its path there.
	RemoteSchema RemoteKind = "schema"
)

// Remote is something outside the repository, as the repository writes it. The zero value is nothing that can be fetched.
type Remote struct {
	Kind RemoteKind `json:"kind"`
	URL  string     `json:"url,omitempty"`
	// Name is a chart's in a Helm repository, or a schema's path in the catalogue.
	Name string `json:"name,omitempty"`
	// Ref is a tag, digest, branch or commit. Range picks the highest version that meets it, among the tags that match Filter.
	Ref    string `json:"ref,omitempty"`
	Range  string `json:"range,omitempty"`
	Filter string `json:"filter,omitempty"`
	// Layer is the media type of the layer to take from an artifact.
	Layer string `json:"layer,omitempty"`
}

// IsZero reports whether there is nothing to fetch.
func (r Remote) IsZero() bool {
	return r.Kind == ""
}

// String is for people, and so leaves out what may be a password or a token.
func (r Remote) String() string {
	address, query, _ := strings.Cut(r.URL, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if strings.HasPrefix(pair, "ref=") || strings.HasPrefix(pair, "version=") {
			address += "?" + pair
		}
	}
	address = regexp.MustCompile(`://[^/]*@`).ReplaceAllString(address, "://")
	return strings.TrimSpace(strings.Trim(strings.TrimSuffix(address, "/")+"/"+r.Name, "/") + " " + cmp.Or(r.Ref, r.Range))
}

// Fetched says where the repository asks for something that comes from the cache.
type Fetched struct {
	// At is a field of the unit's owner. Location is for what no owner asks for.
	At       Path
	Location Location
}

// WrittenInFetched describes the place of a fault that is reported where its file is asked for.
const WrittenInFetched = "where it is written, in what was fetched"
