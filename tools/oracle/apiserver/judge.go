package apiserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// ErrUndecided marks an answer that the object alone does not decide.
var ErrUndecided = errors.New("no verdict")

const (
	messageRunes  = 300
	firstNodePort = 30000
	lastNodePort  = 32767
)

var (
	// The last of these is mended by an admission plugin that every cluster runs.
	clusterState = regexp.MustCompile(`failed to allocate|already allocated|not in the valid range|` +
		`not configured on this cluster|not configured for dual-stack|when serviceAccountName is not set`)
	nodePorts = regexp.MustCompile(`[nN]odePort:([1-9]\d*)`)
	stages    = map[int]string{http.StatusBadRequest: "decode", http.StatusUnprocessableEntity: "validate"}
)

type status struct {
	Message string
	Details struct{ Causes []struct{ Field string } }
}

// Judge asks whether the server would create the object.
func (s *Server) Judge(ctx context.Context, object verdicts.Object) (verdicts.Verdict, error) {
	path, err := s.collection(ctx, object)
	if err != nil {
		return verdicts.Verdict{}, err
	}
	var answer json.RawMessage
	code, err := s.call(ctx, path+"?dryRun=All&fieldValidation=Strict", object, &answer)
	if errors.Is(err, io.EOF) {
		// The server drops the connection when an object makes its validation panic.
		return verdicts.Verdict{}, fmt.Errorf("%w: %w", ErrUndecided, err)
	} else if err != nil {
		return verdicts.Verdict{}, err
	}
	if code == http.StatusCreated && hasUnusualNodePort(object) {
		return verdicts.Verdict{}, fmt.Errorf("%w: a dry run does not check the cluster's node port range", ErrUndecided)
	}
	return interpret(code, answer)
}

func hasUnusualNodePort(object verdicts.Object) bool {
	for _, match := range nodePorts.FindAllStringSubmatch(fmt.Sprint(object), -1) {
		if port, err := strconv.Atoi(match[1]); err != nil || port < firstNodePort || port > lastNodePort {
			return true
		}
	}
	return false
}

// interpret reads the answer to a create: the object itself, or a Status.
func interpret(code int, answer []byte) (verdicts.Verdict, error) {
	if code == http.StatusCreated {
		return verdicts.Verdict{Accepted: true, Fields: []string{}}, nil
	}

	var refusal status
	stage, known := stages[code]
	if json.Unmarshal(answer, &refusal) != nil || !known || clusterState.MatchString(refusal.Message) {
		return verdicts.Verdict{}, fmt.Errorf("%w: HTTP %d: %s", ErrUndecided, code, refusal.Message)
	}
	fields := []string{}
	for _, cause := range refusal.Details.Causes {
		if cause.Field != "" && cause.Field != "<nil>" {
			fields = append(fields, cause.Field)
		}
	}
	slices.Sort(fields)
	message := fmt.Sprintf("%.*s", messageRunes, refusal.Message)
	return verdicts.Verdict{Stage: &stage, Fields: slices.Compact(fields), Message: message}, nil
}
