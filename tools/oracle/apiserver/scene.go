package apiserver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

const (
	// cacheDelay is enough for a plugin's informer to see a new object, and for a controller to act on one.
	cacheDelay = 300 * time.Millisecond
	// policyDelay is longer than the second in which the server reloads its admission policies.
	policyDelay = 2 * time.Second
	// controllerTimeout is how long a controller may take. That for CronJobs acts once a minute.
	controllerTimeout = 90 * time.Second
)

// AddNode gives DaemonSets one node.
func (s *Server) AddNode(ctx context.Context) error {
	node := verdicts.Object{"apiVersion": "v1", "kind": "Node", "metadata": verdicts.Object{"name": "only"}}
	if _, err := s.Create(ctx, node, ""); err != nil {
		return err
	}
	// A new node is tainted as not ready, and an update takes that away.
	_, err := s.send(ctx, http.MethodPut, "/api/v1/nodes/only", node, nil)
	return err
}

// Play creates objects in order on a server with Options.Cluster, and returns the first refusal of one or of what controllers make of it.
// It then deletes those that are cluster-scoped, save Namespaces, so each scene needs namespaces of its own.
func (s *Server) Play(ctx context.Context, objects []verdicts.Object) (refusal string, err error) {
	var created []verdicts.Object
	defer func() { err = errors.Join(err, s.clear(ctx, created)) }()
	for i, object := range objects {
		if object["kind"] == "CustomResourceDefinition" {
			// A CRD stays, and serves the later scenes that have it too.
			if err := s.Install(ctx, object); err != nil && !strings.Contains(err.Error(), "already exists") {
				return "", err
			}
			continue
		}
		reply, err := s.createOnceReady(ctx, object)
		if err != nil || reply.Stored == nil {
			return reply.Message, err
		}
		if created = append(created, reply.Stored); isPolicy(object) && (i+1 == len(objects) || !isPolicy(objects[i+1])) {
			time.Sleep(policyDelay)
		}
		if refusal, err := s.settle(ctx, reply.Stored); refusal != "" || err != nil {
			return refusal, err
		}
	}
	return "", nil
}

// createOnceReady tries again while a policy has yet to learn of its parameters' CRD, which takes up to 30 seconds.
func (s *Server) createOnceReady(ctx context.Context, object verdicts.Object) (reply Reply, err error) {
	if kind := field(object, "spec", "paramKind"); kind != nil {
		if err := s.keepWatching(ctx, kind); err != nil {
			return reply, err
		}
	}
	waitErr := waitFor(ctx, "a policy's parameters", func() bool {
		reply, err = s.Create(ctx, object, "fieldValidation=Strict")
		return !strings.Contains(reply.Message, "failed to find resource referenced by paramKind")
	})
	return reply, cmp.Or(err, waitErr)
}

// keepWatching adds a policy that takes a kind of parameters and matches nothing.
// Once the last policy with a built-in kind is deleted, the server never sees a new object of that kind as a parameter.
func (s *Server) keepWatching(ctx context.Context, paramKind any) error {
	name := fmt.Sprintf("keeper-%.4x", sha256.Sum256(fmt.Append(nil, paramKind)))
	nothing := verdicts.Object{"apiGroups": []string{"example.com"}, "apiVersions": []string{"*"}, "operations": []string{"*"}, "resources": []string{"nothing"}}
	for kind, spec := range map[string]verdicts.Object{
		"ValidatingAdmissionPolicy":        {"paramKind": paramKind, "matchConstraints": verdicts.Object{"resourceRules": []any{nothing}}, "validations": []any{verdicts.Object{"expression": "true"}}},
		"ValidatingAdmissionPolicyBinding": {"policyName": name, "validationActions": []string{"Audit"}},
	} {
		if _, err := s.Create(ctx, verdicts.Object{"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": verdicts.Object{"name": name}, "spec": spec}, ""); err != nil {
			return err
		}
	}
	return nil
}

func isPolicy(object verdicts.Object) bool {
	return strings.Contains(fmt.Sprint(object["kind"]), "AdmissionPolicy")
}

func (s *Server) clear(ctx context.Context, created []verdicts.Object) (err error) {
	for _, object := range slices.Backward(created) {
		if object["kind"] != "Namespace" && field(object, "metadata", "namespace") == nil {
			err = errors.Join(err, s.Delete(ctx, object))
		}
	}
	if slices.ContainsFunc(created, isPolicy) {
		time.Sleep(policyDelay)
	}
	return err
}

// settle waits until the controllers have done their work for a new object, or have been refused.
func (s *Server) settle(ctx context.Context, object verdicts.Object) (refusal string, err error) {
	ctx, cancel := context.WithTimeout(ctx, controllerTimeout)
	defer cancel()
	name, namespace := field(object, "metadata", "name"), field(object, "metadata", "namespace")
	list := func(kind string, namespace any) []verdicts.Object {
		found, listErr := s.List(ctx, verdicts.Object{"apiVersion": "v1", "kind": kind, "metadata": verdicts.Object{"namespace": namespace}})
		err = cmp.Or(err, listErr)
		return found
	}
	refused := func() bool {
		for _, event := range list("Event", namespace) {
			if message := fmt.Sprint(event["message"]); event["type"] == "Warning" && (strings.Contains(message, "forbidden") || strings.Contains(message, "is invalid")) {
				refusal = message
			}
		}
		return refusal != ""
	}
	done := func() bool {
		switch object["kind"] {
		case "Namespace":
			return len(list("ServiceAccount", name)) > 0 && len(list("ConfigMap", name)) > 0
		case "ResourceQuota":
			return !slices.ContainsFunc(list("ResourceQuota", namespace), func(quota verdicts.Object) bool {
				hard, _ := field(quota, "spec", "hard").(verdicts.Object)
				used, _ := field(quota, "status", "used").(verdicts.Object)
				return len(used) < len(hard)
			})
		}
		pods := slices.DeleteFunc(list("Pod", namespace), func(pod verdicts.Object) bool {
			return !strings.HasPrefix(fmt.Sprint(field(pod, "metadata", "name")), fmt.Sprint(name, "-"))
		})
		return refused() || len(pods) >= podsOf(object)
	}
	if waitErr := waitFor(ctx, fmt.Sprintf("the controllers of %s %s", object["kind"], name), done); waitErr != nil {
		return "", fmt.Errorf("%w: %w", ErrUndecided, waitErr)
	}
	// A Pod's own claims come after it.
	if time.Sleep(cacheDelay); refusal == "" && namespace != nil {
		refused()
	}
	return refusal, err
}

// podsOf returns how many Pods a stored workload gets. A StatefulSet must be Parallel to get more than one, as none becomes ready.
func podsOf(object verdicts.Object) int {
	number := func(steps ...string) (int, bool) {
		text, found := field(object, steps...).(json.Number)
		value, _ := text.Int64()
		return int(value), found
	}
	if field(object, "spec", "suspend") == true || field(object, "spec", "paused") == true {
		return 0
	}
	switch object["kind"] {
	case "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet":
		replicas, _ := number("spec", "replicas")
		return replicas
	case "Job":
		count, _ := number("spec", "parallelism")
		if completions, found := number("spec", "completions"); found {
			return min(count, completions)
		}
		return count
	case "DaemonSet", "CronJob":
		return 1
	}
	return 0
}

func field(object verdicts.Object, steps ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, steps...)
	return value
}
