package infer

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// settleRoles completes the evidence, now that every unit is known, and passes each file's role on to the units that come of it.
func (s *survey) settleRoles() {
	s.findReleaseRoots()
	s.markOutnumbered()
	for _, c := range s.charts {
		s.doubtValues(c)
	}
	// A namespace that the user gave is no guess.
	verdicts, hasDeployer := map[*deploy.Applied]File{}, s.Namespace == "default" && s.hasDeployer()
	for _, g := range s.groups {
		for _, top := range g.tops {
			f := s.fileAt(anchorOf(top))
			verdicts[top], top.Delivery.Fixture = s.classify(f), testFolder(f)
			top.Delivery.AwaitsNamespace = hasDeployer && g.inferred && !f.named
		}
	}
	for _, g := range s.groups {
		for _, applied := range g.deployment.Applied {
			if verdict := verdicts[applied.Root()]; verdict.Role == Undeployed {
				doubt(applied, manifest.Doubt{Undeployed: true, Why: fmt.Sprintf("%s is not deployed: %s", verdict.Name, verdict.Reason)})
			}
		}
	}
	for _, g := range s.groups {
		for _, applied := range g.deployment.Applied {
			s.noteUses(applied, applied.Parent != nil && g.isExample())
		}
	}
}

// hasDeployer reports whether something in the repository applies its manifests. That may be Fleet, which is not followed.
func (s *survey) hasDeployer() bool {
	isDeployed := func(top *deploy.Applied) bool { return s.classify(s.fileAt(anchorOf(top))).Role != Undeployed }
	return slices.ContainsFunc(s.files, func(f *file) bool { return f.parsed.Skipped && path.Base(f.Name) == "fleet.yaml" }) ||
		slices.ContainsFunc(s.groups, func(g *group) bool { return slices.ContainsFunc(s.leaders(g), isDeployed) })
}

// findReleaseRoots makes roots of the files with HelmReleases and the like, if no deployer applies any manifests of the repository.
func (s *survey) findReleaseRoots() {
	if slices.ContainsFunc(s.groups, func(g *group) bool { return !g.inferred && !g.open && !g.isExample() }) {
		return
	}
	for _, g := range s.groups {
		for _, top := range g.tops {
			if f := s.fileAt(anchorOf(top)); f.retired == "" && !g.isExample() && slices.ContainsFunc(top.Objects(), s.isFollowed) {
				f.root = true
			}
		}
	}
}

// markOutnumbered marks the files that no deployer reaches, if deployers are evidently how the repository is deployed, or their folder says that they are put aside.
func (s *survey) markOutnumbered() {
	reachAny, reachMost := s.measureReach()
	for _, f := range s.files {
		f.shelved = reachAny && !f.reached && isPutAside(f) && !s.isPerhapsUsed(f)
	}
	if !reachMost {
		return
	}
	// Flux applies all of a cluster's folder, also where the bootstrap's own manifests are not in git.
	unbootstrapped := map[string]bool{}
	for _, g := range s.groups {
		if !g.inferred && !g.open && g.deployment.SelfApplied == nil && s.fileAt(anchorOf(g.tops[0])).root && g.tops[0].Unit.Folder == "" {
			unbootstrapped[clusterFolder(g.name)] = true
		}
	}
	for _, f := range s.byPath {
		folder := clusterFolder(f.Name)
		f.outnumbered = !f.reached && (folder == "" || !unbootstrapped[folder]) && !s.isPerhapsUsed(f)
	}
}

// measureReach marks the files that deployers reach, and reports whether there are any, and whether they hold more than half of the objects.
func (s *survey) measureReach() (leadsAnywhere, reachMost bool) {
	counted := map[*file]bool{}
	for _, g := range s.groups {
		for _, applied := range g.deployment.Applied {
			top := s.fileAt(anchorOf(applied.Root()))
			if s.classify(top).Role == Undeployed || applied.Parent != nil && g.isExample() {
				continue
			}
			// What merely lies beside a root is no evidence.
			reaches := top.root && (applied.Parent != nil || slices.ContainsFunc(applied.Objects(), s.isOwned))
			for _, used := range applied.Files {
				f := s.fileAt(used.Path)
				counted[f], f.reached, f.objects = true, f.reached || reaches, max(f.objects, used.Objects)
				leadsAnywhere = leadsAnywhere || reaches && applied.Parent != nil
			}
		}
	}
	lead := 0
	for f := range counted {
		if f.reached {
			lead += f.objects
		} else {
			lead -= f.objects
		}
	}
	return leadsAnywhere, leadsAnywhere && lead > 0
}

// isPerhapsUsed reports whether a file lies in a folder that something unseen may apply.
func (s *survey) isPerhapsUsed(f *file) bool {
	for at := f.Real; len(s.mayBeUsed) > 0 && at != filepath.Dir(at); at = filepath.Dir(at) {
		if s.mayBeUsed[at] {
			return true
		}
	}
	return false
}

func (s *survey) isOwned(object *manifest.Object) bool {
	return slices.ContainsFunc(s.Deployers, func(deployer deploy.Deployer) bool { return deployer.Owns(object) })
}

// noteUses makes a unit the user of its files, unless they have one that bears more on them.
func (s *survey) noteUses(applied *deploy.Applied, isExample bool) {
	weight := func(user *deploy.Applied) (points int) {
		if !user.Delivery.IsUndeployed() {
			points += 2
		}
		if user.Parent != nil {
			points++
		}
		return points
	}
	for _, used := range applied.Files {
		f := s.fileAt(used.Path)
		// A file that is judged by itself has its own role, whatever test also takes it in.
		if f.loose == applied || f.loose != nil && !f.claimed && applied.Delivery.IsUndeployed() || isExample && f.Below != "" {
			continue
		}
		if f.user == nil || weight(applied) > weight(f.user) || f.part && !used.Part && weight(applied) == weight(f.user) {
			f.user, f.part = applied, used.Part
		}
	}
}
