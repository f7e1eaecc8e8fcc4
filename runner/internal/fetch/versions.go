package fetch

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// choose returns the version that is spelt as the remote's range, or else the highest that meets it, as Helm does.
// holder names what has the versions.
func choose(remote manifest.Remote, versions []string, holder string) (string, error) {
	if remote.Range != "" && slices.Contains(versions, remote.Range) {
		return remote.Range, nil
	}
	filter, err := regexp.Compile(remote.Filter)
	if err != nil {
		return "", fmt.Errorf("its filter of versions is no regular expression: %w", err)
	}
	var known []*semver.Version
	for _, written := range versions {
		if version, err := semver.NewVersion(written); err == nil && filter.MatchString(written) {
			known = append(known, version)
		}
	}
	slices.SortStableFunc(known, func(a, b *semver.Version) int { return b.Compare(a) })
	if wanted, err := semver.NewConstraint(cmp.Or(remote.Range, "*")); err == nil {
		if i := slices.IndexFunc(known, wanted.Check); i >= 0 {
			return known[i].Original(), nil
		}
	}
	why := fmt.Sprintf("%s has no version `%s`", holder, cmp.Or(remote.Range, "*"))
	if len(known) > 0 {
		why += "; its latest is " + known[0].Original()
	}
	return "", absent(why)
}
