package worker

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The limits on finding out which keys do nothing. A release without a stray key is rendered only once.
const (
	mostTrials    = 10
	longestTrials = 3 * time.Second
)

// trials renders a release again without some of its keys.
type trials struct {
	*job
	scope    func() (common.Values, error)
	prepared sources
	// whole is the output with all keys.
	whole    map[string]string
	left     int
	deadline time.Time
}

// findIdle returns the stray keys without which the output stays the same.
func (j *job) findIdle(given map[string]any, t trials) []Stray {
	top, err := t.scope()
	if err != nil || len(j.response.Lacking) > 0 {
		return nil
	}
	merged, _ := top["Values"].(common.Values)
	strays := j.strays(j.levelOf(j.chart, nil), loader.MergeMaps(j.givenToSubcharts, given), merged)
	// A key that shows in the output is most likely passed through, and must not use up the trials of the others.
	var likely, unlikely []Stray
	for _, stray := range strays {
		key := manifest.Text(stray.Path[len(stray.Path)-1])
		if stray.Meant == "" && slices.ContainsFunc(slices.Collect(maps.Values(t.whole)), func(text string) bool { return strings.Contains(text, key) }) {
			unlikely = append(unlikely, stray)
		} else {
			likely = append(likely, stray)
		}
	}
	slices.SortStableFunc(likely, func(a, b Stray) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	t.job, t.left = j, mostTrials
	idle := t.idleAmong(likely)
	t.left = min(t.left, 2)
	return append(idle, t.idleAmong(unlikely)...)
}

func (t *trials) idleAmong(strays []Stray) []Stray {
	if len(strays) == 0 || t.left <= 0 || time.Now().After(t.deadline) {
		return nil
	}
	t.left--
	if t.isSameWithout(strays) {
		return strays
	}
	if len(strays) == 1 {
		return nil
	}
	half := len(strays) / 2
	return slices.Concat(t.idleAmong(strays[:half]), t.idleAmong(strays[half:]))
}

func (t *trials) isSameWithout(strays []Stray) bool {
	without, _, err := t.execute(func() (common.Values, error) {
		top, err := t.scope()
		values, _ := top["Values"].(common.Values)
		for _, stray := range strays {
			last := len(stray.Path) - 1
			delete(manifest.Map(map[string]any(values), stray.Path[:last]...), manifest.Text(stray.Path[last]))
		}
		return top, err
	}, t.prepared)
	return err == nil && maps.Equal(t.whole, without)
}

// ownSubchartValues returns what the user's own chart gives to its sub-charts, before Helm mixes their defaults into that.
func (j *job) ownSubchartValues() map[string]any {
	given := map[string]any{}
	for _, dependency := range j.chart.Metadata.Dependencies {
		if key := cmp.Or(dependency.Alias, dependency.Name); j.OwnChart && j.chart.Values[key] != nil {
			given[key] = deepCopy(j.chart.Values[key])
		}
	}
	return given
}
