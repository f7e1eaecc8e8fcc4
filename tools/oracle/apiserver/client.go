package apiserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// Server is a client of the API server that With started. It is not safe for concurrent use.
type Server struct {
	address, token string
	client         *http.Client
	// resources is what discovery has said of each API root.
	resources map[string][]resource
}

type resource struct {
	Name, Kind string
	Namespaced bool
}

// Version returns the server's version as 1.NN.
func (s *Server) Version(ctx context.Context) (string, error) {
	var version struct{ Major, Minor string }
	if _, err := s.call(ctx, "/version", nil, &version); err != nil {
		return "", err
	}
	return version.Major + "." + strings.TrimSuffix(version.Minor, "+"), nil
}

// OpenAPI decodes the server's OpenAPI v2 document.
func (s *Server) OpenAPI(ctx context.Context, document any) error {
	code, err := s.call(ctx, "/openapi/v2", nil, document)
	if err == nil && code != http.StatusOK {
		return fmt.Errorf("getting the OpenAPI document: HTTP %d", code)
	}
	return err
}

// Install creates a CustomResourceDefinition and waits until its kind is served.
func (s *Server) Install(ctx context.Context, crd verdicts.Object) error {
	var created struct {
		Message string
		Spec    struct {
			Group    string
			Names    struct{ Kind string }
			Versions []struct {
				Name   string
				Served bool
			}
		}
	}
	code, err := s.call(ctx, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd, &created)
	if err != nil {
		return err
	}
	if code != http.StatusCreated {
		return fmt.Errorf("installing a CRD: %s", created.Message)
	}
	for _, version := range created.Spec.Versions {
		sample := verdicts.Object{"apiVersion": created.Spec.Group + "/" + version.Name, "kind": created.Spec.Names.Kind}
		err := waitFor(ctx, created.Spec.Names.Kind, func() bool {
			clear(s.resources)
			_, err := s.collection(ctx, sample)
			return err == nil || !version.Served
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// collection returns the path at which an object is created.
func (s *Server) collection(ctx context.Context, object verdicts.Object) (string, error) {
	apiVersion, _ := object["apiVersion"].(string)
	root := "/api/" + apiVersion
	if strings.Contains(apiVersion, "/") {
		root = "/apis/" + apiVersion
	}
	if _, known := s.resources[root]; !known {
		var list struct{ Resources []resource }
		if _, err := s.call(ctx, root, nil, &list); err != nil {
			return "", err
		}
		s.resources[root] = list.Resources
	}
	for _, each := range s.resources[root] {
		if each.Kind != object["kind"] || strings.Contains(each.Name, "/") {
			continue
		}
		if each.Namespaced {
			root += "/namespaces/" + url.PathEscape(namespaceOf(object))
		}
		return root + "/" + each.Name, nil
	}
	return "", fmt.Errorf("%w: %s %v is not served", ErrUndecided, apiVersion, object["kind"])
}

func namespaceOf(object verdicts.Object) string {
	metadata, _ := object["metadata"].(verdicts.Object)
	if namespace, _ := metadata["namespace"].(string); namespace != "" {
		return namespace
	}
	return "default"
}

// call posts the body, or without one gets the path. A reply in JSON is decoded into answer.
func (s *Server) call(ctx context.Context, path string, body verdicts.Object, answer any) (code int, err error) {
	method, payload := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		if payload, err = json.Marshal(body); err != nil {
			return 0, fmt.Errorf("encoding an object: %w", err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.address+path, bytes.NewReader(payload))
	if err != nil {
		return 0, fmt.Errorf("asking the server: %w", err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	reply, err := s.client.Do(request)
	if err != nil {
		return 0, fmt.Errorf("asking the server: %w", err)
	}
	content, err := io.ReadAll(reply.Body)
	if err = errors.Join(err, reply.Body.Close()); err == nil && answer != nil && json.Valid(content) {
		err = json.Unmarshal(content, answer)
	}
	if err != nil {
		return 0, fmt.Errorf("reading the answer to %s: %w", path, err)
	}
	return reply.StatusCode, nil
}
