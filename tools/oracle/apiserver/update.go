package apiserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// JudgeUpdate applies an object server-side, and asks whether the server would then take its next version. It deletes the object again.
func (s *Server) JudgeUpdate(ctx context.Context, before, after verdicts.Object) (verdict verdicts.Verdict, err error) {
	collection, err := s.collection(ctx, before)
	if err != nil {
		return verdict, err
	}
	name, _, _ := unstructured.NestedString(before, "metadata", "name")
	apply := func(target string, object verdicts.Object) (int, string, error) {
		var answer struct{ Message any }
		code, err := s.send(ctx, http.MethodPatch, collection+"/"+url.PathEscape(name)+target, object, &answer)
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("%w: %w", ErrUndecided, err)
		}
		return code, fmt.Sprint(answer.Message), err
	}
	if code, message, err := apply("?fieldManager=oracle", before); err != nil || code != http.StatusCreated {
		return verdict, errors.Join(err, fmt.Errorf("%w: the first version is not applied: %s", ErrUndecided, message))
	}
	defer func() { err = errors.Join(err, s.Delete(ctx, before)) }()
	if status := statusInUse(before); status != nil {
		patch := verdicts.Object{"apiVersion": before["apiVersion"], "kind": before["kind"], "metadata": verdicts.Object{"name": name}, "status": status}
		if code, message, err := apply("/status?fieldManager=controller&force=true", patch); err != nil || code != http.StatusOK {
			return verdict, errors.Join(err, fmt.Errorf("%w: its status is not set: %s", ErrUndecided, message))
		}
	}
	switch code, message, err := apply("?fieldManager=oracle&force=true&dryRun=All", after); {
	case err != nil:
		return verdict, err
	case code == http.StatusOK:
		return verdicts.Verdict{Accepted: true}, nil
	case code == http.StatusUnprocessableEntity && !clusterState.MatchString(message):
		return verdicts.Verdict{Message: fmt.Sprintf("%.*s", messageRunes, message)}, nil
	default:
		return verdict, fmt.Errorf("%w: HTTP %d: %s", ErrUndecided, code, message)
	}
}

// statusInUse is what a controller would have written by the time of an update: a claim is bound. It is nil where that has no bearing.
func statusInUse(object verdicts.Object) verdicts.Object {
	if object["kind"] != "PersistentVolumeClaim" {
		return nil
	}
	size, _, _ := unstructured.NestedFieldNoCopy(object, "spec", "resources", "requests", "storage")
	return verdicts.Object{"phase": "Bound", "capacity": verdicts.Object{"storage": size}}
}
