// Package fuzzseed gives a fuzz test the same damaged inputs in every run, so that a plain `go test` is a short fuzzing run.
package fuzzseed

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Add adds the samples, and count copies in which a few stretches are dropped, repeated, moved or overwritten.
func Add(f *testing.F, count int, samples ...string) {
	f.Helper()
	const symbols = "\x00\t\n\r !\"#$&'()*,-.:>?[\\]{|}\xc2\xa0\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range samples {
		f.Add([]byte(sample))
	}
	for range count {
		data := []byte(samples[random.IntN(len(samples))])
		for edits := 1 + random.IntN(3); edits > 0 && len(data) > 0; edits-- {
			start := random.IntN(len(data))
			end := min(len(data), start+1+random.IntN(12))
			switch random.IntN(3) {
			case 0:
				data = slices.Delete(data, start, end)
			case 1:
				data = slices.Insert(data, random.IntN(len(data)), slices.Clone(data[start:end])...)
			default:
				data[start] = symbols[random.IntN(len(symbols))]
			}
		}
		f.Add(data)
	}
}
