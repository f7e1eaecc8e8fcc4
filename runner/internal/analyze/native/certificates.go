package native

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var requestPath = manifest.Path{"spec", "request"}

func certificateRequests(_ *manifest.Set, objects []*manifest.Object) (findings []manifest.Finding) {
	for _, object := range objects {
		if _, err := requestOf(object); err != nil {
			findings = append(findings, manifest.Finding{Object: object, Path: requestPath, Message: "spec.request is not a certificate request: " + err.Error()})
		}
	}
	return findings
}

// superuserRequests is the server's CertificateSubjectRestriction plugin.
func superuserRequests(_ *manifest.Set, objects []*manifest.Object) (findings []manifest.Finding) {
	for _, object := range objects {
		request, _ := requestOf(object)
		if request != nil && slices.Contains(request.Subject.Organization, user.SystemPrivilegedGroup) &&
			object.Text("spec", "signerName") == certificatesv1.KubeAPIServerClientSignerName {
			findings = append(findings, manifest.Finding{Object: object, Path: requestPath, Message: "it asks for a client certificate in the group system:masters"})
		}
	}
	return findings
}

// requestOf returns nil and no error for a request that is missing or is not base64, which other rules report.
func requestOf(object *manifest.Object) (*x509.CertificateRequest, error) {
	if text, err := base64.StdEncoding.DecodeString(manifest.Text(object.Decoded, requestPath...)); err == nil && len(text) > 0 {
		return parseRequest(text)
	}
	return nil, nil
}

func parseRequest(text []byte) (*x509.CertificateRequest, error) {
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return nil, errors.New("it does not start with a PEM block of the type CERTIFICATE REQUEST")
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return nil, err
	}
	return request, request.CheckSignature()
}
