package suggest_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

func TestNearest(t *testing.T) {
	for _, test := range []struct{ written, candidates, want string }{
		{"latest-tga", "host-pid latest-tag", "latest-tag"},
		{"JSON", "text json", "json"},
		{"prod", "staging test", ""},
		{"dangling-srv", "dangling-service", "dangling-service"},
		{"dangling", "dangling-service", ""},
		{"cat", "hat bat", "bat"},
		{"ab", "xy", ""},
		{"tset", "aaet test", "test"},
		{"web", "", ""},
	} {
		got, found := suggest.Nearest(test.written, strings.Fields(test.candidates))
		if got != test.want || found != (test.want != "") {
			t.Errorf("%s among %s: got %q, %v, want %q", test.written, test.candidates, got, found, test.want)
		}
	}
}
