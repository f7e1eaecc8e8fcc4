package apiserver

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

func TestInterpret(t *testing.T) {
	accepted := verdicts.Verdict{Accepted: true, Fields: []string{}}
	tests := map[string]struct {
		code    int
		answer  string
		want    verdicts.Verdict
		wantErr error
	}{
		"created":              {code: 201, answer: `{"status":{}}`, want: accepted},
		"name taken":           {code: 409, answer: `{"message":"already exists"}`, wantErr: ErrUndecided},
		"address out of range": {code: 422, answer: `{"message":"failed to allocate IP"}`, wantErr: ErrUndecided},
		"unknown field": {
			code: 400, answer: `{"message":"unknown field"}`,
			want: verdicts.Verdict{Stage: new("decode"), Fields: []string{}, Message: "unknown field"},
		},
		"invalid": {
			code: 422, answer: `{"message":"no","details":{"causes":[{"field":"b"},{"field":"<nil>"},{"field":"a"},{"field":"b"}]}}`,
			want: verdicts.Verdict{Stage: new("validate"), Fields: []string{"a", "b"}, Message: "no"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got, err := interpret(test.code, []byte(test.answer))
			if !errors.Is(err, test.wantErr) {
				t.Fatalf("error = %v, want %v", err, test.wantErr)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestHasUnusualNodePort(t *testing.T) {
	for port, want := range map[int]bool{0: false, 80: true, 30000: false, 32767: false, 32768: true} {
		service := verdicts.Object{"spec": verdicts.Object{"ports": []any{verdicts.Object{"nodePort": port}}}}
		if got := hasUnusualNodePort(service); got != want {
			t.Errorf("node port %d: got %t, want %t", port, got, want)
		}
	}
}
