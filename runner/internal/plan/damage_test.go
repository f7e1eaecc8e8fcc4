package plan

import (
	"os"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/fuzzseed"
)

// FuzzDecoder holds that decoding ends whatever the text, and that a function which cannot be decoded fails alone, with its name.
func FuzzDecoder(f *testing.F) {
	whole, err := os.ReadFile("../engine/rules.plan")
	if err != nil {
		f.Fatal(err)
	}
	var bodies []string
	for line := range strings.Lines(string(whole)) {
		// A call would need the other functions.
		if _, body, _ := strings.Cut(line, " "); len(body) < 400 && len(bodies) < 100 && !strings.Contains(body, "data.") {
			bodies = append(bodies, body)
		}
	}
	fuzzseed.Add(f, 500, bodies...)
	f.Fuzz(func(t *testing.T, body []byte) {
		program := Load("data.damaged "+string(body), nil)
		defer func() {
			if recover() == nil {
				return
			}
			if _, err := program.NewMachine().Evaluate("data.damaged"); err == nil || !strings.HasPrefix(err.Error(), "data.damaged: ") {
				t.Errorf("got %v", err)
			}
		}()
		d := &decoder{program: program, rest: string(body)}
		d.integer()
		d.body()
	})
}
