package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	fields "github.com/crosscheck/crosscheck/runner/internal/kube/explain"
	"github.com/crosscheck/crosscheck/runner/internal/load"
)

// explainField documents a kind or one of its fields. notARule is the error for a topic that looks more like a rule.
func explainField(command *cobra.Command, options check.Options, topic string, notARule error) error {
	crds, err := check.CRDs(command.Context(), options)
	if err != nil {
		return err
	}
	page, err := fields.Field(topic, crds, options.Settings.KubernetesMinor)
	if errors.Is(err, fields.ErrUnknownKind) {
		if topic == strings.ToLower(topic) && !strings.ContainsAny(topic, "./") {
			return notARule
		}
		// The working directory comes last, since it may take long to read.
		options.Load.Ignored = options.Ignores.Excluder()
		if tree, loadErr := load.Run(command.Context(), options.Load); loadErr == nil {
			for _, set := range tree.Sets {
				crds = append(crds, set.Objects...)
			}
			page, err = fields.Field(topic, crds, options.Settings.KubernetesMinor)
		}
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(command.OutOrStdout(), page)
	return err
}
