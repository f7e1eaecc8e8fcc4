package deploy

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Output is what rendering a unit gives. Outputs share their slices, so the methods that add to one never append in place.
type Output struct {
	// Parts holds the objects. Parts are applied separately, so one may repeat an object of another.
	Parts [][]*manifest.Object
	// Units are those that it leads to without an object that asks for them.
	Units []*Unit

	// Given holds the objects that exist in its cluster without a manifest, such as what a bootstrap makes.
	Given []*manifest.Object

	// A finding or gap with neither object nor location is about the unit's owner.
	Findings []manifest.Finding
	Gaps     []manifest.Gap
	// Unseen lists the namespaces in which some objects are missing, or cannot be told by name or label.
	Unseen    []string
	Suppliers []manifest.Supplier

	// HasChart says that a chart made some of it.
	HasChart bool

	Files []File
	// MayUse lists the real folders that what is not seen of it may apply, and MayGiveValues those of them that it has Helm values for.
	MayUse, MayGiveValues []string
	Aims                  []Aim
}

// Aim is an entry that picks objects to change, such as a patch with a target. It is a mistake only if it hits in no unit.
type Aim struct {
	// Key is the same for one entry in every unit.
	Key string
	// Missed, if set, says that it hits nothing in this one.
	Missed *manifest.Finding
}

// File is a file that a unit uses.
type File struct {
	// Path is its real path.
	Path string
	// Part says that it is a patch, values or the like, and holds no objects of its own.
	Part bool
	// Objects counts those that it defines.
	Objects int
}

// FromParsed is the output of text that needs no rendering.
func FromParsed(result parse.Result) Output {
	output := Output{Parts: [][]*manifest.Object{result.Objects}, Findings: result.Findings}
	// A repeated key loses no object.
	if slices.ContainsFunc(result.Findings, func(finding manifest.Finding) bool { return finding.Rule != parse.RuleDuplicateKey }) {
		output.Miss(manifest.AnyNamespace)
	}
	return output
}

// Objects returns those of all parts.
func (o Output) Objects() []*manifest.Object {
	return slices.Concat(o.Parts...)
}

// Paths lists the real paths of the files.
func (o Output) Paths() []string {
	paths := make([]string, len(o.Files))
	for i, file := range o.Files {
		paths[i] = file.Path
	}
	return paths
}

// Blur notes that some objects of a namespace cannot be told by name or label.
func (o *Output) Blur(namespace string) {
	if !slices.Contains(o.Unseen, namespace) {
		o.Unseen = append(slices.Clip(o.Unseen), namespace)
	}
}

// Miss notes that some objects of a namespace are not known.
func (o *Output) Miss(namespace string) {
	o.supply(manifest.Supplier{Namespace: namespace})
}

func (o *Output) supply(supplier manifest.Supplier) {
	if o.Blur(supplier.Namespace); !slices.Contains(o.Suppliers, supplier) {
		o.Suppliers = append(slices.Clip(o.Suppliers), supplier)
	}
}

// Report records findings that lose no object.
func (o *Output) Report(findings ...manifest.Finding) {
	o.Findings = append(slices.Clip(o.Findings), findings...)
}

// Fail records findings about input that did not load.
func (o *Output) Fail(findings ...manifest.Finding) {
	if o.Report(findings...); len(findings) > 0 {
		o.Miss(manifest.AnyNamespace)
	}
}

// fluxManifests is the artifact from which Flux installs itself.
const fluxManifests = "fluxcd/flux-manifests"

// Lack records what could not be seen.
func (o *Output) Lack(gaps ...manifest.Gap) {
	for _, gap := range gaps {
		gap.Rule = cmp.Or(gap.Rule, manifest.RuleNotSeen)
		if len(gap.Wants) > 0 {
			gap.Remedy = cmp.Or(gap.Remedy, FetchRemedy)
		}
		o.Gaps = append(slices.Clip(o.Gaps), gap)
		o.supply(manifest.Supplier{
			Namespace: cmp.Or(gap.Namespace, manifest.AnyNamespace), Values: gap.Values, Given: gap.Given, Gap: gap.What, Upstream: isUpstream(gap),
		})
	}
}

// Use records files.
func (o *Output) Use(files ...File) {
	o.Files = append(slices.Clip(o.Files), files...)
}

// Join returns all that the outputs hold.
func Join(outputs ...Output) (all Output) {
	for _, output := range outputs {
		all.Parts, all.Units = append(all.Parts, output.Parts...), append(all.Units, output.Units...)
		all.Findings, all.Gaps = append(all.Findings, output.Findings...), append(all.Gaps, output.Gaps...)
		all.Files, all.Aims = append(all.Files, output.Files...), append(all.Aims, output.Aims...)
		all.HasChart = all.HasChart || output.HasChart
		all.Given, all.MayUse = append(all.Given, output.Given...), append(all.MayUse, output.MayUse...)
		all.MayGiveValues = append(all.MayGiveValues, output.MayGiveValues...)
		all.Unseen, all.Suppliers = append(all.Unseen, output.Unseen...), append(all.Suppliers, output.Suppliers...)
		for _, supplier := range output.Suppliers {
			all.Unseen = append(all.Unseen, supplier.Namespace)
		}
	}
	all.Unseen, all.Suppliers = distinct(all.Unseen), distinct(all.Suppliers)
	return all
}

func distinct[Item comparable](items []Item) []Item {
	seen := map[Item]bool{}
	return slices.DeleteFunc(items, func(item Item) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// Failed is the output of a unit that its deployer cannot make.
func Failed(findings ...manifest.Finding) (output Output) {
	output.Fail(findings...)
	return output
}

// Lacking is the output of a unit that cannot be seen.
func Lacking(gaps ...manifest.Gap) (output Output) {
	output.Lack(gaps...)
	return output
}

// AsOnePart returns the output with all its objects applied together, so that none may repeat another.
func (o Output) AsOnePart() Output {
	o.Parts = [][]*manifest.Object{o.Objects()}
	return o
}

// Map returns the output with each object replaced, also in its findings. nil leaves an object out.
func (o Output) Map(replace func(*manifest.Object) *manifest.Object) Output {
	parts, replaced := make([][]*manifest.Object, len(o.Parts)), map[*manifest.Object]*manifest.Object{}
	for i, part := range o.Parts {
		for _, object := range part {
			other := replace(object)
			if other == nil {
				continue
			}
			if parts[i] = append(parts[i], other); len(o.Findings) > 0 {
				replaced[object] = other
			}
		}
	}
	o.Parts, o.Findings = parts, slices.Clone(o.Findings)
	for i, finding := range o.Findings {
		o.Findings[i].Object = cmp.Or(replaced[finding.Object], finding.Object)
	}
	return o
}

// Doubted returns the output with a doubt about each of its objects.
func (o Output) Doubted(why string) Output {
	return o.Map(func(object *manifest.Object) *manifest.Object { return object.Doubted(why) })
}

// WithDoubtfulFindings returns the output with a doubt about each of its findings.
func (o Output) WithDoubtfulFindings(why string) Output {
	o.Findings = slices.Clone(o.Findings)
	for i, finding := range o.Findings {
		o.Findings[i] = finding.Doubted(manifest.Doubt{Why: why})
	}
	return o
}

// Ready is the Source of a unit that needs no rendering.
type Ready Output

// Key is empty, since there is nothing to save.
func (r Ready) Key() string { return "" }

// Paths lists the files that the output was made from.
func (r Ready) Paths() []string { return Output(r).Paths() }

// Render gives the output.
func (r Ready) Render(context.Context) Output { return Output(r) }

const maxMessage = 600

var spaces = regexp.MustCompile(`\s+`)

// OneLine fits a library's message into a finding.
func OneLine(message string) string {
	message = strings.TrimRight(strings.TrimSpace(spaces.ReplaceAllString(message, " ")), ".")
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage/2]+" … "+message[len(message)-maxMessage/2:], "")
	}
	return message
}

// crdFolder matches the end of an address whose path is a folder of CRDs.
var crdFolder = regexp.MustCompile(`[/ ]crds?(/\S*)?$`)

// isUpstream reports whether a gap looks like the manifests that another project publishes, and not like more of the user's own.
func isUpstream(gap manifest.Gap) bool {
	isCRDs := gap.Kind == manifest.GapSource && crdFolder.MatchString(gap.What)
	return gap.Namespace == "" && (gap.Kind == manifest.GapBase || isCRDs || strings.Contains(gap.What, fluxManifests))
}
