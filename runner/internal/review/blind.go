package review

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Side is what one run came to.
type Side struct {
	Sets     []*manifest.Set
	Findings []manifest.Finding
	Gaps     []manifest.Gap
}

// Blind lists the reasons why one side lacks objects that the other may show: failures to load, and gaps.
type Blind []manifest.Finding

// BlindSpots returns those of a side that the other does not have too.
func BlindSpots(side, other Side) Blind {
	type spot struct {
		manifest.Key
		file string
	}
	spotOf := func(finding *manifest.Finding) spot {
		if finding.Object != nil {
			return spot{Key: finding.Key()}
		}
		return spot{finding.Key(), finding.Location.File}
	}
	shared := map[spot]int{}
	for _, finding := range other.obstacles() {
		shared[spotOf(&finding)]++
	}
	return slices.DeleteFunc(side.obstacles(), func(finding manifest.Finding) bool {
		shared[spotOf(&finding)]--
		return shared[spotOf(&finding)] >= 0
	})
}

func (s Side) obstacles() (obstacles []manifest.Finding) {
	for _, finding := range s.Findings {
		if finding.StopsLoading() {
			obstacles = append(obstacles, finding)
		}
	}
	for _, gap := range s.Gaps {
		obstacles = append(obstacles, gap.Finding)
	}
	return obstacles
}

// Hides reports whether an object of the other side's cluster may be missing from this side only because it could not be rendered.
func (b Blind) Hides(object *manifest.Object, cluster *Cluster) bool {
	return slices.ContainsFunc(b, func(obstacle manifest.Finding) bool {
		if obstacle.Object != nil {
			return slices.ContainsFunc(ownersOf(object), func(owner *manifest.Object) bool { return owner.Identity() == obstacle.Object.Identity() })
		}
		return len(obstacle.Sets) == 0 || cluster.Other == nil || slices.Contains(obstacle.Sets, cluster.Other.Name())
	})
}

// ownersOf lists the objects that have an object applied, the nearest first. A root may apply itself.
func ownersOf(object *manifest.Object) (owners []*manifest.Object) {
	for owner := object.Delivery.Owner; owner != nil && !slices.Contains(owners, owner); owner = owner.Delivery.Owner {
		owners = append(owners, owner)
	}
	return owners
}
