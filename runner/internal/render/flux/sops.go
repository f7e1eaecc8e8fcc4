package flux

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ciphertextMark = "ENC[AES256_GCM,"

// standIn is base64, so that an encrypted Secret keeps its keys when it is decoded.
const standIn = "c29wcw=="

func isCiphertext(text string) bool {
	return strings.Contains(text, ciphertextMark)
}

// IsOpaque reports whether SOPS has encrypted even the object's type or name, so that nothing can be said of it.
func IsOpaque(object *manifest.Object) bool {
	return isCiphertext(object.Kind) || isCiphertext(object.Name)
}

// MarkEncrypted makes an object that SOPS has encrypted look as it will once decrypted, with unknown values.
func MarkEncrypted(object *manifest.Object) {
	if manifest.Text(object.Value, "sops", "mac") != "" {
		delete(object.Value, "sops")
		markCiphertext(object, object.Value, nil)
	}
	data, _ := object.Value["data"].(map[string]any)
	if !object.IsSecret() {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(data)) {
		// A generator may have put a whole encrypted file there.
		value, _ := data[name].(string)
		if decoded, _ := base64.StdEncoding.DecodeString(value); isCiphertext(value) || isCiphertext(string(decoded)) {
			data[name] = standIn
			object.Unknown = append(object.Unknown, manifest.Path{"data", name})
		}
	}
}

func markCiphertext(object *manifest.Object, value any, path manifest.Path) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			markCiphertext(object, value[name], path.Child(name))
		}
	case []any:
		for i, item := range value {
			markCiphertext(object, item, path.Child(i))
		}
	case string:
		if isCiphertext(value) {
			object.Unknown = append(object.Unknown, path)
		}
	}
}
