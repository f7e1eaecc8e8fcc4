package deploy

import (
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// IsCiphertext reports whether text holds a value that SOPS has encrypted.
func IsCiphertext(text string) bool {
	return strings.Contains(text, "ENC[AES256_GCM,")
}

// IsEncrypted reports whether SOPS has encrypted the object's manifest.
func IsEncrypted(object *manifest.Object) bool {
	return object.Text("sops", "mac") != ""
}

// isOpaque reports whether SOPS has encrypted even the object's type or name, so that nothing can be said of it.
func isOpaque(object *manifest.Object) bool {
	return IsCiphertext(object.Kind) || IsCiphertext(object.Name)
}

// decrypted returns an object that SOPS has encrypted as it will be once decrypted, with unknown values.
func decrypted(object *manifest.Object) *manifest.Object {
	if IsEncrypted(object) {
		return WithUnknownTexts(object.With(manifest.Path{"sops"}, nil), IsCiphertext)
	}
	// A generator may have put a whole encrypted file there.
	return withUnknownData(object, IsCiphertext)
}
