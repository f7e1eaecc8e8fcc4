package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// fault is what must be equal for two findings to be the same.
type fault struct {
	manifest.Key
	about string
}

var position = regexp.MustCompile(`(?i)\b(line|column|document) \d+|:\d+`)

func faultOf(finding *manifest.Finding) fault {
	found := fault{Key: finding.Key()}
	switch {
	case finding.Reference != nil:
		found.about = fmt.Sprint(*finding.Reference)
	case finding.Object == nil || finding.OfLoading:
		// One failure to load hides the next, so only its words and its line tell it from another.
		message := strings.ReplaceAll(finding.Message, finding.Location.File, "")
		found.about = position.ReplaceAllString(message, "") + strings.TrimSpace(finding.Location.Excerpt)
	}
	return found
}

// sighting is a finding in one of its clusters, which is nil for a finding of no set.
type sighting struct {
	*manifest.Finding
	cluster *Cluster
	// matched says that it has a counterpart on the other side.
	matched bool
}

func sightingsOf(findings []manifest.Finding, clusters []*Cluster) map[fault][]*sighting {
	sightings, named := map[fault][]*sighting{}, bySetName(clusters)
	for i := range findings {
		finding := &findings[i]
		key := faultOf(finding)
		if len(finding.Sets) == 0 {
			sightings[key] = append(sightings[key], &sighting{Finding: finding})
		}
		for _, set := range finding.Sets {
			sightings[key] = append(sightings[key], &sighting{Finding: finding, cluster: named[set]})
		}
	}
	return sightings
}

// MarkOld sets InBase on the findings after the change that were there before it, and at least as severe.
func (p *Pairing) MarkOld(before, after []manifest.Finding) {
	olds := sightingsOf(before, p.Before)
	for i := range after {
		after[i].InBase = true
	}
	for key, sightings := range sightingsOf(after, p.After) {
		match(olds[key], sightings)
		for _, now := range sightings {
			now.InBase = now.InBase && now.matched
		}
	}
}

// match lets each old sighting of one fault excuse the new one that resembles it most, so that of two alike it is the added one that is reported.
func match(olds, nows []*sighting) {
	byCluster := map[*Cluster][]*sighting{}
	for _, old := range olds {
		byCluster[old.cluster] = append(byCluster[old.cluster], old)
	}
	inSameCluster := func(now *sighting) []*sighting {
		if now.cluster == nil || now.cluster.Other == nil {
			return nil
		}
		return byCluster[now.cluster.Other]
	}
	// A fault that appears in an object that its cluster had is new, whichever other cluster had that fault.
	anywhere := func(now *sighting) []*sighting {
		if now.cluster != nil && now.Object != nil && now.cluster.Other.Find(now.Object) != nil {
			return nil
		}
		return olds
	}
	for _, candidates := range []func(*sighting) []*sighting{inSameCluster, anywhere} {
		for _, isAlike := range resemblances {
			for _, now := range nows {
				if now.matched {
					continue
				}
				if i := slices.IndexFunc(candidates(now), func(old *sighting) bool { return !old.matched && old.excuses(now) && isAlike(old, now) }); i >= 0 {
					candidates(now)[i].matched, now.matched = true, true
				}
			}
		}
	}
	// A further overlay of an old base makes nothing new of the base's faults.
	for _, now := range nows {
		now.matched = now.matched || len(now.Sets) > 0 && len(inSameCluster(now)) == 0 && slices.ContainsFunc(anywhere(now), func(old *sighting) bool {
			return old.excuses(now) && old.Location.File == now.Location.File
		})
	}
}

func (s *sighting) excuses(now *sighting) bool {
	return s.Severity == manifest.Error || now.Severity != manifest.Error
}

// resemblances go from the closest to the loosest.
var resemblances = []func(a, b *sighting) bool{
	func(a, b *sighting) bool {
		return a.Location.File == b.Location.File && a.Message == b.Message && a.Location.Excerpt == b.Location.Excerpt
	},
	func(a, b *sighting) bool { return a.Message == b.Message },
	func(_, _ *sighting) bool { return true },
}
