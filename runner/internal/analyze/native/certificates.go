package native

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func certificateRequests(_ *manifest.Set, objects []*manifest.Object) (findings []manifest.Finding) {
	path := manifest.Path{"spec", "request"}
	for _, object := range objects {
		// What is missing, or is not base64, is for other rules.
		if text, err := base64.StdEncoding.DecodeString(manifest.Text(object.Decoded, path...)); err == nil && len(text) > 0 {
			if err := verifyRequest(text); err != nil {
				findings = append(findings, manifest.Finding{Object: object, Path: path, Message: "spec.request is not a certificate request: " + err.Error()})
			}
		}
	}
	return findings
}

func verifyRequest(text []byte) error {
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return errors.New("it does not start with a PEM block of the type CERTIFICATE REQUEST")
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return err
	}
	return request.CheckSignature()
}
