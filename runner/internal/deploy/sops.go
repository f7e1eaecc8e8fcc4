package deploy

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// standIn is base64, so that an encrypted Secret keeps its keys when it is decoded.
const standIn = "c29wcw=="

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
		object = object.With(manifest.Path{"sops"}, nil)
		object.Unknown = slices.Concat(object.Unknown, manifest.PathsOf(object.Value, IsCiphertext))
	}
	if !object.IsSecret() {
		return object
	}
	data := manifest.Map(object.Value, "data")
	for _, name := range slices.Sorted(maps.Keys(data)) {
		// A generator may have put a whole encrypted file there.
		value, _ := data[name].(string)
		if decoded, _ := base64.StdEncoding.DecodeString(value); IsCiphertext(value) || IsCiphertext(string(decoded)) {
			path := manifest.Path{"data", name}
			object = object.With(path, standIn).WithUnknown(path)
		}
	}
	return object
}
