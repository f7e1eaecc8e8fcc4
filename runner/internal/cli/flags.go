package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/config"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// ruleFlags choose and set up the rules.
type ruleFlags struct {
	config, kubernetesVersion, namespace, policyInput string
	enable, disable, policies                         []string
}

func (f *ruleFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.config, "config", "", "config `file`, ours or kube-linter's (default: .crosscheck.yaml, .kube-linter.yaml)")
	flags.StringSliceVar(&f.enable, "enable", nil, "turn on a `rule` or category; repeatable")
	flags.StringSliceVar(&f.disable, "disable", nil, "turn off a `rule` or category; repeatable")
	flags.StringVar(&f.kubernetesVersion, "kubernetes-version", "", fmt.Sprintf("the cluster's `version` (default 1.%d)", builtin.LatestMinor))
	flags.StringVarP(&f.namespace, "namespace", "n", "", "`namespace` of objects that name none (default \"default\")")
	flags.StringArrayVar(&f.policies, "policy", nil, "`folder` of your own Rego; repeatable")
	choiceFlag(command, &f.policyInput, "policy-input", "what a conftest-style policy gets", "combined", "document")
	complete(command, "enable", completeRules)
	complete(command, "disable", completeRules)
}

// options merges the flags over the config.
func (f *ruleFlags) options(command *cobra.Command) (check.Options, *config.Config, error) {
	return f.optionsIn(treeOf(command), command)
}

func (f *ruleFlags) optionsIn(tree *source.Tree, command *cobra.Command) (check.Options, *config.Config, error) {
	loading := loadOptions(command)
	loading.Tree = tree
	settings, err := config.Load(tree, f.config)
	if err != nil {
		return check.Options{}, nil, err
	}
	rules, err := catalog.BuiltIn()
	if err == nil {
		err = rules.AddOwn(tree, slices.Concat(settings.Policies, f.policies))
	}
	if err == nil {
		err = settings.Apply(rules, f.enable, f.disable)
	}
	minor, versionErr := history.ParseMinor(cmp.Or(f.kubernetesVersion, settings.KubernetesVersion, fmt.Sprintf("1.%d", builtin.LatestMinor)))
	workloads, workloadsErr := settings.Workloads()
	loading.Namespace, loading.KubernetesMinor = cmp.Or(f.namespace, settings.Namespace, "default"), minor
	loading.Sets, loading.Charts = settings.Sets, settings.Charts
	return check.Options{
		Load: loading,
		Setup: analyze.Setup{
			Tree:          tree,
			Sandbox:       loading.Sandbox,
			Catalog:       rules,
			Settings:      catalog.Settings{KubernetesMinor: minor, Workloads: workloads, External: settings.External},
			PerDocument:   cmp.Or(f.policyInput, settings.PolicyInput) == "document",
			TopologyRules: settings.TopologyRules,
		},
		CRDPaths: settings.CRDs,
		Known:    settings.Known,
		CRDStore: config.CRDStore(tree),
		Ignores:  settings.Ignore,

		AdviseFetched: settings.AdviseFetched,
	}, settings, cmp.Or(err, versionErr, workloadsErr)
}

// inputFlags are those of every command that loads manifests.
type inputFlags struct {
	ruleFlags
	values, set, crds, known, rules []string
	adviseFetched                   bool
}

func (f *inputFlags) register(command *cobra.Command) {
	f.ruleFlags.register(command)
	flags := command.Flags()
	flags.StringSliceVar(&f.values, "values", nil, "Helm values `file`; repeatable")
	flags.StringArrayVar(&f.set, "set", nil, "Helm value as `KEY=VALUE`; repeatable")
	flags.StringArrayVar(&f.crds, "crds", nil, "`path` of CRDs: a file, folder, chart or kustomization; repeatable")
	flags.StringArrayVar(&f.known, "known", nil, "`path` of objects that exist but are not judged; repeatable")
	flags.StringArrayVar(&f.rules, "rules", nil, "CUE `file` of your own relations; repeatable")
	flags.BoolVar(&f.adviseFetched, "advise-fetched", false, "give advice on fetched charts and bases too, and not only errors and broken references")
}

// options merges the flags over the config, for a run on paths.
func (f *inputFlags) options(command *cobra.Command, paths []string) (check.Options, *config.Config, error) {
	return f.optionsIn(treeOf(command), command, paths)
}

func (f *inputFlags) optionsIn(tree *source.Tree, command *cobra.Command, paths []string) (check.Options, *config.Config, error) {
	options, settings, err := f.ruleFlags.optionsIn(tree, command)
	if len(paths) == 0 {
		paths = []string{"."}
	}
	options.Load.Paths, options.AdviseFetched = paths, options.AdviseFetched || f.adviseFetched
	options.Load.ValueFiles, options.Load.SetValues = f.values, f.set
	options.CRDPaths, options.Known = slices.Concat(f.crds, options.CRDPaths), slices.Concat(f.known, options.Known)
	options.TopologyRules = slices.Concat(options.TopologyRules, f.rules)
	return options, settings, err
}

// choice is a flag with a fixed list of values. It stays empty until it is given.
type choice struct {
	value   *string
	allowed []string
}

// choiceFlag adds a flag whose first allowed value is described as the default.
func choiceFlag(command *cobra.Command, value *string, name, usage string, allowed ...string) {
	command.Flags().Var(choice{value, allowed}, name, fmt.Sprintf("%s: %s (default %s)", usage, strings.Join(allowed, ", "), allowed[0]))
	complete(command, name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "choice" }

func (c choice) Set(value string) error {
	*c.value = value
	return oneOf(value, c.allowed)
}

func oneOf(value string, allowed []string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s%s", value, strings.Join(allowed, ", "), suggest.DidYouMean(value, allowed))
}

func complete(command *cobra.Command, flag string, completion cobra.CompletionFunc) {
	// This fails only for a flag that does not exist.
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, completion))
}

func completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	rules, err := catalog.BuiltIn()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	completions := slices.Clone(catalog.Categories)
	for _, rule := range rules.All() {
		completions = append(completions, cobra.CompletionWithDesc(rule.ID, rule.Title))
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
