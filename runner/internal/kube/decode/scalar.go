package decode

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
)

// accepts reports whether a scalar node takes value as it stands.
func accepts(node *shape.Node, value any) bool {
	switch value := value.(type) {
	case string:
		return acceptsText(node, value)
	case bool:
		return node.Type == shape.Boolean
	case int64:
		if node.Type == shape.Integer || node.Type == shape.IntOrString {
			return !node.Narrow || (value >= math.MinInt32 && value <= math.MaxInt32)
		}
		return node.Type == shape.Number || node.Type == shape.Quantity
	case float64:
		return node.Type == shape.Number || node.Type == shape.Quantity
	}
	return false
}

func acceptsText(node *shape.Node, text string) bool {
	var err error
	switch node.Type {
	case shape.String, shape.IntOrString:
	case shape.Quantity:
		return isQuantity(text)
	case shape.Bytes:
		_, err = base64.StdEncoding.DecodeString(text)
	case shape.Time:
		_, err = time.Parse(time.RFC3339, text)
	case shape.MicroTime:
		_, err = time.Parse(metav1.RFC3339Micro, text)
	case shape.Duration:
		_, err = time.ParseDuration(text)
	default:
		return false
	}
	return err == nil
}

func isQuantity(text string) bool {
	// The server parses the JSON text without unescaping it, so it trims spaces but not tabs or line ends.
	if strings.ContainsAny(text, "\t\n\v\f\r") {
		return false
	}
	text = strings.TrimSpace(text)
	// The library takes minutes over a vast exponent, and its size has no bearing on the syntax.
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		if _, err := strconv.ParseInt(text[at+1:], 10, 64); err == nil {
			text = text[:at] + "e0"
		}
	}
	_, err := resource.ParseQuantity(text)
	return err == nil
}

// equivalent gives the usual form of a value that the server accepts in an unusual one.
func equivalent(node *shape.Node, value any) (any, bool) {
	switch value := value.(type) {
	case float64:
		// Clients send 2.0 as 2.
		whole := int64(value)
		return whole, math.Abs(value) < math.MaxInt64 && float64(whole) == value && accepts(node, whole)
	case []any:
		if node.Type != shape.Bytes {
			return nil, false
		}
		octets := make([]byte, len(value))
		for i, item := range value {
			number, isNumber := item.(int64)
			if item != nil && (!isNumber || number < 0 || number > math.MaxUint8) {
				return nil, false
			}
			octets[i] = byte(number)
		}
		return base64.StdEncoding.EncodeToString(octets), true
	}
	return nil, false
}

// zero is what the decoder leaves for a null in a map or list.
func zero(node *shape.Node) any {
	switch node.Type {
	case shape.Any:
		return nil
	case shape.Object:
		return map[string]any{}
	case shape.List:
		return []any{}
	case shape.Boolean:
		return false
	case shape.Integer, shape.Number, shape.IntOrString:
		return int64(0)
	case shape.Quantity:
		return "0"
	default:
		return ""
	}
}
