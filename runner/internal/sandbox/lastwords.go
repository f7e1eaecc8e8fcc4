package sandbox

import (
	"bytes"
	"errors"
)

var (
	errTooDeep = errors.New("it recurses without end, as when a value contains itself")
	errCrashed = errors.New("the library stopped on input that it cannot handle")
)

// lastWords watches a child's standard error for the cause of its death. It keeps none of the text, which may quote a Secret.
type lastWords struct {
	overflowed bool
}

func (l *lastWords) Write(text []byte) (int, error) {
	l.overflowed = l.overflowed || bytes.Contains(text, []byte("stack overflow"))
	return len(text), nil
}

// cause may be called once the child has been waited for.
func (l *lastWords) cause() error {
	if l.overflowed {
		return errTooDeep
	}
	return errCrashed
}
