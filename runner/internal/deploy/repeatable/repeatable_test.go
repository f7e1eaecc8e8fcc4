package repeatable_test

import (
	"crypto/tls"
	"errors"
	"io"
	"strings"
	"testing"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/repeatable"
)

func parsed(funcs template.FuncMap, text string) *template.Template {
	return template.Must(template.New("").Funcs(sprig.TxtFuncMap()).Funcs(funcs).Parse(text))
}

func execute(t *testing.T, funcs template.FuncMap, text string) string {
	t.Helper()
	var output strings.Builder
	if err := parsed(funcs, text).Execute(&output, nil); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

func TestFixedResults(t *testing.T) {
	for text, want := range map[string]string{
		`{{ now | date "2006-01-02 15:04" }}`:            "2026-01-01 12:00",
		`{{ toDate "2006-01-02" "2025-12-31" | ago }}`:   "36h0m0s",
		`{{ dateInZone "15:04" 3600 "Local" }}`:          "01:00",
		`{{ keys (dict "b" 1 "c" 2 "a" 3) }}`:            "[a b c]",
		`{{ values (dict "b" 1 "c" 2 "a" 3) }}`:          "[3 1 2]",
		`{{ randBytes 12 | b64dec | len }}`:              "12",
		`{{ eq (htpasswd "u" "a") (htpasswd "u" "b") }}`: "true",
	} {
		if got := execute(t, repeatable.Funcs("a"), text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestChanceRepeatsUntilALaterRendering(t *testing.T) {
	for _, text := range []string{`{{ randAlphaNum 16 }}`, `{{ randAscii 16 }}`, `{{ uuidv4 }}`, `{{ now }}`, `{{ genPrivateKey "rsa" }}`, `{{ (genCA "a" 1).Cert }}`} {
		first, again, later := execute(t, repeatable.Funcs("a"), text), execute(t, repeatable.Funcs("a"), text), execute(t, repeatable.LaterFuncs("a"), text)
		if first != again || first == later {
			t.Errorf("%s: got %q, then %q, and later %q", text, first, again, later)
		}
	}
}

func TestACertificateFitsItsKey(t *testing.T) {
	both := []byte(execute(t, repeatable.Funcs("a"), `{{ with genSignedCert "web" nil nil 30 (genCA "ca" 30) }}{{ .Cert }}{{ .Key }}{{ end }}`))
	if pair, err := tls.X509KeyPair(both, both); err != nil || pair.Leaf.Subject.CommonName != "web" {
		t.Errorf("got %v for %s", err, both)
	}
}

func TestARandomTextHasALimit(t *testing.T) {
	if err := parsed(repeatable.Funcs("a"), `{{ randAlpha 10000001 }}`).Execute(io.Discard, nil); !errors.Is(err, repeatable.ErrTooLong) {
		t.Errorf("got %v", err)
	}
}
