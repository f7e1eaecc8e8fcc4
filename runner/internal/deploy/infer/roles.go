package infer

// Role is what a file is to the cluster.
type Role string

// The roles.
const (
	// Deployed files are judged in full.
	Deployed Role = "deployed"
	// Part is a patch, values or another input, which is judged through the unit that uses it.
	Part Role = "part"
	// Undeployed files are checked, but their errors are warnings, and they get no advice.
	Undeployed Role = "undeployed"
	// Other files are not Kubernetes.
	Other Role = "other"
)

// File is the role that a file was given, and why.
type File struct {
	// Name is its path as reports spell it.
	Name   string
	Role   Role
	Reason string
	// Skipped says that nothing in it is checked.
	Skipped bool
}

// evidence is one row of the classifier's table.
type evidence struct {
	role    Role
	skipped bool
	// reason says why the row holds for a file, or is empty.
	reason func(s *survey, f *file) string
}

const (
	checked = false
	skipped = true
)

// table gives a file the role of the first row that holds. What units do with a file beats what the
// user says of it, which beats what is in it, which beats where it lies.
var table = []evidence{
	{Part, checked, usedAsPart},
	{Deployed, checked, usedByDeployedUnit},
	{Undeployed, checked, usedByUndeployedUnit},

	{Other, skipped, when("the config ignores it", isIgnored)},
	{Other, skipped, when("it is a pipe or a device", isUnnamedStream)},
	{Other, skipped, when("it is no packaged chart", isForeignArchive)},
	{Undeployed, skipped, when("git-crypt has encrypted it", func(s *survey, f *file) bool { return s.Tree.IsEncrypted(f.Real) })},
	{Part, skipped, when("it is values or input that nothing renders with", isIdlePart)},
	{Other, skipped, when("it is not Kubernetes", isNotKubernetes)},
	{Part, skipped, when("it is values of its chart, or a template may read it", servesChart)},
	{Undeployed, skipped, when("it lies in a chart, which is not rendered from it", hasForm(chartPart))},
	{Undeployed, skipped, when("it is named as a template or program, which is not rendered", hasForm(unrendered))},
	{Undeployed, skipped, when("it belongs to a Component or kustomization that is not built", isUnbuilt)},
	{Undeployed, skipped, when("it is a template of Ansible", isAnsibleTemplate)},
	{Undeployed, skipped, when("it is a template that its chart does not render", isStrayTemplate)},

	{Undeployed, checked, when("it is an incomplete object, and meant as a patch", isFragment)},
	{Deployed, checked, when("it is named on the command line", isNamed)},
	{Undeployed, skipped, when("it is a template of ytt", isYttTemplate)},
	{Undeployed, skipped, when("it is a step of a Chainsaw or KUTTL test", isInSuite)},
	{Deployed, checked, when("the config names it", isConfigured)},
	{Undeployed, skipped, when("it is a past release, beside the index of a chart repository", isPastRelease)},

	{Undeployed, checked, liesUnderTestData},
	{Undeployed, checked, when("it lies among its chart's tests", isInChartTests)},
	{Undeployed, checked, when("it lies among the templates of Ansible", isAnsibleKustomization)},
	{Undeployed, checked, when("it is named as a template", isNamedAsTemplate)},
	{Undeployed, checked, when("it is a template for new projects", isScaffold)},
	{Undeployed, checked, when("none of its documents has an apiVersion, so another program seems to read it", isUnversioned)},
	{Undeployed, checked, when("it is saved output of a cluster, and repeats an object", isSavedOutput)},
	{Undeployed, checked, func(_ *survey, f *file) string { return f.retired }},
	{Deployed, checked, when("it holds a deployer's object that nothing else applies", isRoot)},
	{Undeployed, checked, when("deployers reach most objects here, but not this file", isOutnumbered)},
	{Undeployed, checked, when("no deployer reaches it, and its folder's name says that it is put aside", isShelved)},
}

func when(reason string, holds func(*survey, *file) bool) func(*survey, *file) string {
	return func(s *survey, f *file) string {
		if holds(s, f) {
			return reason
		}
		return ""
	}
}

// classify gives the verdict of the evidence so far. Until deployers have been followed, nothing is said to be used or outnumbered.
func (s *survey) classify(f *file) File {
	for _, row := range table {
		if reason := row.reason(s, f); reason != "" {
			return File{Name: f.Name, Role: row.role, Reason: reason, Skipped: row.skipped}
		}
	}
	return File{Name: f.Name, Role: Deployed, Reason: "nothing speaks against it"}
}
