package repeatable

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"io"
	"math/big"
	"strings"
	"text/template"
)

// certificate has the fields of Sprig's.
type certificate struct {
	Cert, Key string
}

// cryptoFuncs make keys, certificates and hashes that have the right form and protect nothing. Every key is Ed25519,
// the one kind that Go makes and signs with repeatably, and every certificate signs itself.
func cryptoFuncs(stream io.Reader) template.FuncMap {
	newKey := func() (ed25519.PrivateKey, string, error) {
		seed := make([]byte, ed25519.SeedSize)
		_, readErr := stream.Read(seed)
		key := ed25519.NewKeyFromSeed(seed)
		der, err := x509.MarshalPKCS8PrivateKey(key)
		return key, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})), errors.Join(readErr, err)
	}
	newCertificate := func(name string, days int) (certificate, error) {
		key, keyText, keyErr := newKey()
		about := &x509.Certificate{
			SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}, NotBefore: now, NotAfter: now.AddDate(0, 0, days),
			IsCA: true, BasicConstraintsValid: true,
		}
		der, err := x509.CreateCertificate(stream, about, about, key.Public(), key)
		return certificate{Cert: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})), Key: keyText}, errors.Join(keyErr, err)
	}
	// A hash that came from the password could be tried against guesses.
	bcrypt := func(string) string { return "$2a$10$" + strings.Repeat("A", 53) }
	return template.FuncMap{
		"genPrivateKey": func(string) (string, error) {
			_, text, err := newKey()
			return text, err
		},
		"genCA":             newCertificate,
		"genCAWithKey":      func(name string, days int, _ string) (certificate, error) { return newCertificate(name, days) },
		"genSelfSignedCert": func(name string, _, _ []any, days int) (certificate, error) { return newCertificate(name, days) },
		"genSelfSignedCertWithKey": func(name string, _, _ []any, days int, _ string) (certificate, error) {
			return newCertificate(name, days)
		},
		"genSignedCert": func(name string, _, _ []any, days int, _ any) (certificate, error) { return newCertificate(name, days) },
		"genSignedCertWithKey": func(name string, _, _ []any, days int, _ any, _ string) (certificate, error) {
			return newCertificate(name, days)
		},
		"bcrypt":   bcrypt,
		"htpasswd": func(user, password string) string { return user + ":" + bcrypt(password) },
	}
}
