// Package secret keeps what comes from a Secret's inputs out of everything that a run prints or stores.
package secret

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Hidden stands in place of a secret text.
const Hidden = "(hidden)"

const (
	// Shortest is the length below which a text is part of too many words to be hidden.
	Shortest = 4
	// stretch is the number of bytes of a long secret that are hidden wherever they occur, since a message may quote only a part of it.
	stretch = 8
)

// Veil hides texts wherever they turn up. The zero value hides nothing.
type Veil struct {
	stretches map[string]bool
	// words are the short texts, which are hidden only where they stand alone.
	words []string
}

// NewVeil returns a Veil that hides the texts, both as they are and as Go and JSON quote them.
func NewVeil(texts ...string) Veil {
	veil := Veil{stretches: map[string]bool{}}
	for _, text := range texts {
		quoted := strconv.Quote(text)
		for _, form := range []string{folded(text), folded(quoted[1 : len(quoted)-1])} {
			if len(form) >= Shortest && len(form) < stretch && !slices.Contains(veil.words, form) {
				veil.words = append(veil.words, form)
			}
			for end := stretch; end <= len(form); end++ {
				veil.stretches[form[end-stretch:end]] = true
			}
		}
	}
	return veil
}

// IsEmpty reports whether there is nothing to hide.
func (v Veil) IsEmpty() bool {
	return len(v.stretches)+len(v.words) == 0
}

// folded is the text in lower case, with every byte in its place.
func folded(text string) string {
	bytes := []byte(text)
	for i, char := range bytes {
		if 'A' <= char && char <= 'Z' {
			bytes[i] += 'a' - 'A'
		}
	}
	return string(bytes)
}

// Text returns text with Hidden for each part that is secret.
func (v Veil) Text(text string) string {
	if v.IsEmpty() {
		return text
	}
	lower := folded(text)
	inWord := func(at int) bool {
		return at >= 0 && at < len(text) && (unicode.IsLetter(rune(text[at])) || unicode.IsDigit(rune(text[at])))
	}
	var veiled strings.Builder
	for at, hiddenTo := 0, -1; at < len(text); at++ {
		length := 0
		for _, word := range v.words {
			if strings.HasPrefix(lower[at:], word) && !inWord(at-1) && !inWord(at+len(word)) {
				length = max(length, len(word))
			}
		}
		if at+stretch <= len(text) && v.stretches[lower[at:at+stretch]] {
			length = stretch
		}
		if length > 0 {
			if at > hiddenTo {
				veiled.WriteString(Hidden)
			}
			hiddenTo = max(hiddenTo, at+length)
		}
		if at >= hiddenTo {
			veiled.WriteByte(text[at])
		}
	}
	return strings.ToValidUTF8(veiled.String(), "")
}
