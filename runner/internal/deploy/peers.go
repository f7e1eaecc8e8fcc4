package deploy

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Peers are addresses that deployers name. Each address is weighed against all the others, so they are indexed.
type Peers struct {
	byRevision map[revision][]Address
	// urls holds every plain URL, and ownNames the last steps of those that a deployer was bootstrapped from.
	urls, ownNames map[string]bool

	present parallel.Memo[revisionAt, []Address]
}

// revision is a repository in one state.
type revision struct{ url, source, name string }

type revisionAt struct {
	revision
	top string
}

func (a Address) revision() revision {
	return revision{plainURL(a.URL), a.Source, a.Revision}
}

func newPeers(addresses []Address) *Peers {
	peers := &Peers{byRevision: map[revision][]Address{}, urls: map[string]bool{}, ownNames: map[string]bool{}}
	for _, address := range addresses {
		of := address.revision()
		peers.byRevision[of] = append(peers.byRevision[of], address)
		if peers.urls[of.url] = address.URL != ""; address.URL != "" && address.Own {
			peers.ownNames[path.Base(of.url)] = true
		}
	}
	return peers
}

// PeersInCluster indexes the addresses that list finds through the site. It calls list again only once further units are known.
func (s Site) PeersInCluster(list func() []Address) *Peers {
	s.pass.forgetStaleAnswers()
	asked := query{cluster: s.Cluster(), group: string(s.pass.DeployerOf(s.Owner).Tool())}
	if s.pass.peers[asked] == nil {
		s.pass.peers[asked] = newPeers(list())
	}
	return s.pass.peers[asked]
}

// PeersAround indexes the addresses that list finds in the objects of the whole repository. All roots with one key share them.
func (s Site) PeersAround(key string, list func([]*manifest.Object) []Address) *Peers {
	if len(s.pass.Around) == 0 {
		return &Peers{}
	}
	return s.pass.peersAround.Get(key, func() *Peers { return newPeers(list(s.pass.Around)) })
}

// presentBelow lists the peers in a revision whose paths exist below top.
func (w *Workspace) presentBelow(top string, of revision, peers *Peers) []Address {
	return peers.present.Get(revisionAt{of, top}, func() []Address {
		return slices.DeleteFunc(slices.Clone(peers.byRevision[of]), func(peer Address) bool { return w.findBelow(top, peer.Path) == "" })
	})
}

// isKnownByAnotherName reports whether other deployers' objects give this repository a different name than wanted has.
// Only the last step of a URL is compared, since mirrors and forks keep that.
func isKnownByAnotherName(wanted Address, git *source.Git, peers func() []*Peers) bool {
	name := path.Base(plainURL(wanted.URL))
	if wanted.URL == "" || slices.ContainsFunc(git.Remotes, func(url string) bool { return path.Base(plainURL(url)) == name }) {
		return false
	}
	known := false
	for _, some := range peers() {
		if some.ownNames[name] {
			return false
		}
		known = known || len(some.ownNames) > 0 || slices.ContainsFunc(git.Remotes, func(url string) bool { return some.urls[plainURL(url)] })
	}
	return known
}

func isAmong(url string, others []string) bool {
	return url != "" && slices.ContainsFunc(others, func(other string) bool { return plainURL(other) == plainURL(url) })
}

var urlParts = regexp.MustCompile(`^(?:[a-z+]+://)?(?:[^@/]*@)?([^:/]*)(?::\d+/|[:/])/*(.*?)(?:\.git)?/*$`)

// plainURL gives the same for every way to reach one repository, such as by SSH and by HTTPS.
func plainURL(url string) string {
	return urlParts.ReplaceAllString(strings.ToLower(strings.TrimSpace(url)), "$1/$2")
}
