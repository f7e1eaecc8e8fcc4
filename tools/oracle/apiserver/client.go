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

// ErrRefused marks a CRD that the server does not take.
var ErrRefused = errors.New("a CRD is refused")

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
		return fmt.Errorf("%w: %s", ErrRefused, created.Message)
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

// Reply is the server's answer to a create.
type Reply struct {
	// Stored is nil for a refusal, whose reason is then in Message.
	Stored  verdicts.Object
	Message string
}

// Create posts an object with a query such as "dryRun=All".
func (s *Server) Create(ctx context.Context, object verdicts.Object, query string) (Reply, error) {
	path, err := s.collection(ctx, object)
	if err != nil {
		return Reply{}, err
	}
	var answer verdicts.Object
	code, err := s.call(ctx, path+"?"+query, object, &answer)
	if code == http.StatusCreated {
		return Reply{Stored: answer}, err
	}
	return Reply{Message: fmt.Sprint(answer["message"])}, err
}

// List returns all that lie in the collection of an object, which needs only its type and namespace.
func (s *Server) List(ctx context.Context, like verdicts.Object) ([]verdicts.Object, error) {
	path, err := s.collection(ctx, like)
	if err != nil {
		return nil, err
	}
	var list struct{ Items []verdicts.Object }
	_, err = s.call(ctx, path, nil, &list)
	return list.Items, err
}

// Delete removes an object that was created.
func (s *Server) Delete(ctx context.Context, object verdicts.Object) error {
	path, err := s.collection(ctx, object)
	if err != nil {
		return err
	}
	metadata, _ := object["metadata"].(verdicts.Object)
	_, err = s.send(ctx, http.MethodDelete, path+"/"+url.PathEscape(fmt.Sprint(metadata["name"])), nil, nil)
	return err
}

// call posts the body, or without one gets the path.
func (s *Server) call(ctx context.Context, path string, body verdicts.Object, answer any) (code int, err error) {
	if body == nil {
		return s.send(ctx, http.MethodGet, path, nil, answer)
	}
	return s.send(ctx, http.MethodPost, path, body, answer)
}

// send makes a request. A reply in JSON is decoded into answer.
func (s *Server) send(ctx context.Context, method, path string, body verdicts.Object, answer any) (code int, err error) {
	var payload []byte
	if body != nil {
		if payload, err = json.Marshal(body); err != nil {
			return 0, fmt.Errorf("encoding an object: %w", err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.address+path, bytes.NewReader(payload))
	if err != nil {
		return 0, fmt.Errorf("asking the server: %w", err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	if request.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/apply-patch+yaml")
	}
	reply, err := s.client.Do(request)
	if err != nil {
		return 0, fmt.Errorf("asking the server: %w", err)
	}
	content, err := io.ReadAll(reply.Body)
	if err = errors.Join(err, reply.Body.Close()); err == nil && answer != nil && json.Valid(content) {
		decoder := json.NewDecoder(bytes.NewReader(content))
		decoder.UseNumber()
		err = decoder.Decode(answer)
	}
	if err != nil {
		return 0, fmt.Errorf("reading the answer to %s: %w", path, err)
	}
	return reply.StatusCode, nil
}
