package helm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

func (j *rendering) unloadable(why string) manifest.Finding {
	return manifest.Finding{
		Rule: ruleRender, Message: "cannot load the chart: " + deploy.OneLine(why), Remedy: "Correct the chart, or ignore its path in the config.",
		Location: manifest.Location{File: j.Loader.Tree.Name(j.chart.anchor)},
	}
}

// stopped tells of a rendering that passed a limit of the sandbox, in the template that it had got to.
func (j *rendering) stopped(err error) manifest.Finding {
	failure := &worker.Failure{Message: err.Error()}
	if stop, ok := errors.AsType[*sandbox.Failure](err); ok && stop.Note != "" {
		failure.File, failure.Line = stop.Note, 1
	}
	return j.explain(failure)
}

// reportRemote tells of a chart that is not at hand, and of what is wrong with its values anyway.
func (j *rendering) reportRemote() {
	j.output.Report(j.Values.faults()...)
	gap := manifest.Gap{Kind: manifest.GapChart, What: j.Remote.String(), Namespace: j.gapNamespace(), Values: j.words(), Given: j.given("")}
	gap.Finding = manifest.Finding{
		Message: "the chart is not in this repository, so what it installs is not checked", Path: j.Remote.At, Location: j.Remote.Location,
	}
	unseen := j.Loader.Unfetched(j.Remote.Wanted, gap)
	if len(unseen.Findings) > 0 && j.Remote.VersionAt != nil {
		unseen.Findings[0].Path = j.Remote.VersionAt
	}
	j.output = deploy.Join(j.output, unseen)
}

// words returns all the text from which an unseen chart can take the names of its objects.
func (j *rendering) words() string {
	words := []string{j.Name}
	if j.chart != nil {
		words = append(words, string(j.chart.contents[path.Join(j.chart.top.Folder, "values.yaml")]))
	}
	for _, layer := range j.Values {
		words = append(words, layer.Text)
	}
	return strings.Join(words, "\n")
}

// reportDependencies makes a gap of each that a deployer would download, and an error of each that it could not find either.
func (j *rendering) reportDependencies() {
	for _, lacking := range j.chart.lacking {
		finding := manifest.Finding{
			Rule:     ruleRender,
			Message:  "dependency found in Chart.yaml, but missing in charts/ directory: " + lacking.Name,
			Remedy:   fmt.Sprintf("Run `helm dependency build %s` first.", lacking.of.Folder),
			Location: j.chart.locateDependency(lacking),
		}
		if !lacking.wanted.IsZero() {
			finding.Remedy = fmt.Sprintf("Run `runner fetch`, or `helm dependency build %s`, first.", lacking.of.Folder)
		}
		isOwn, isRemote := lacking.of == j.chart.top, lacking.Repository != "" && !strings.HasPrefix(lacking.Repository, "file://")
		if isOwn && !isRemote {
			finding.Remedy = "Put the chart in charts/, or correct the dependency's repository."
			j.output.Fail(finding)
			continue
		}
		if !isOwn {
			finding.Rule = manifest.RuleNotSeen // Helm does not insist on the dependencies of a sub-chart.
		}
		what := Remote{Repository: lacking.Repository, Name: lacking.Name, Version: lacking.Version}
		gap := manifest.Gap{Kind: manifest.GapChart, What: what.String(), Namespace: j.gapNamespace(), Values: j.words(), Finding: finding}
		if isOwn {
			gap.Given = j.given(cmp.Or(lacking.Alias, lacking.Name))
		}
		unseen := j.Loader.Unfetched(lacking.wanted, gap)
		if len(unseen.Findings) > 0 {
			unseen.Findings[0].Location = j.chart.locateDependency(lacking, "version")
		}
		j.output = deploy.Join(j.output, unseen)
	}
}

func (j *rendering) reportProblems(response worker.Response) {
	if response.Incompatible != "" {
		location, _ := j.chart.locate(path.Join(j.chart.top.Folder, ChartFile), manifest.Path{"kubeVersion"})
		j.output.Report(manifest.Finding{
			Rule: ruleRender, Message: response.Incompatible, Location: location,
			Remedy: "Give your cluster's version with --kubernetes-version, or widen the range.",
		})
	}
	for _, breach := range response.Breaches {
		finding := manifest.Finding{Rule: ruleValues, Message: deploy.OneLine(breach.Message), Location: manifest.Location{File: breach.File}}
		if breach.Unapplied {
			finding.Severity, finding.Remedy = manifest.Warning, "Make the schema valid and self-contained, or run `helm lint` as well."
			if finding.Wants = j.chart.schemas().lacking; len(finding.Wants) > 0 {
				finding.Remedy = deploy.FetchRemedy
			}
			j.output.Report(finding)
			continue
		}
		finding.Location = j.locateValue(breach)
		finding.Location.Excerpt = "" // The value may be bound for a Secret.
		j.output.Fail(finding)
	}
	if failure := response.Failure; failure != nil && (failure.Unparsed || len(response.Lacking) == 0) {
		finding := j.explain(failure)
		if j.Values.isVague() && !failure.Unparsed {
			finding = finding.Doubted(vagueDoubt)
		}
		if j.Loader.Cache.Holds(failure.File) && !failure.Unparsed && bytes.Contains(j.chart.contents[failure.File], []byte("lookup ")) {
			finding = finding.Doubted(manifest.Doubt{Why: "the template looks up objects in the cluster, and finds none here"})
		}
		j.output.Fail(finding)
	}
}

// locateValue finds the strongest place that sets a value.
func (j *rendering) locateValue(breach worker.Breach) manifest.Location {
	field := manifest.Path(breach.Prefix).Child(breach.Field...)
	if location, found := j.Values.locate(field); found {
		return location
	}
	if location, found := j.chart.locate(path.Join(j.chart.top.Folder, "values.yaml"), field); found {
		return location
	}
	if j.chart.contents[breach.File] == nil {
		return manifest.Location{File: path.Join(path.Dir(breach.File), ChartFile)}
	}
	location, _ := j.chart.locate(breach.File, breach.Field)
	return location
}

// explain makes a finding at the line that failed.
func (j *rendering) explain(failure *worker.Failure) manifest.Finding {
	location := manifest.Location{File: cmp.Or(failure.File, j.Loader.Tree.Name(j.chart.anchor)), Line: failure.Line}
	template := j.chart.contents[failure.File]
	if lines := strings.Split(string(template), "\n"); failure.Line >= 1 && failure.Line <= len(lines) {
		text := strings.TrimRight(lines[failure.Line-1], "\r")
		location.Column, location.EndColumn = indentation(text)+1, len([]rune(text))+1
		if !bytes.Contains(template, []byte("Secret")) && !bytes.Contains(template, []byte("stringData")) {
			location.Excerpt = text
		}
	}
	subject := "chart " + j.chart.Name()
	if j.Name != DefaultReleaseName && !failure.Unparsed {
		subject += ", as release " + j.Name + ","
	}
	worded := func(cause string) manifest.Finding {
		return manifest.Finding{Rule: ruleRender, Message: subject + " does not render: " + deploy.OneLine(j.Loader.Cache.Shorten(cause)), Location: location, WhateverTheValues: failure.Unparsed}
	}
	finding := worded(failure.Message)
	if failure.Verbatim != "" && failure.Verbatim != failure.Message {
		finding.Verbatim = new(worded(failure.Verbatim))
	}
	return finding
}
