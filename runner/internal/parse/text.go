package parse

import (
	"bytes"
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Text decodes a file as kubectl does: as UTF-8, unless a byte order mark says otherwise.
func Text(data []byte) string {
	if utf8.Valid(data) {
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	// The decoder replaces bad bytes, and so cannot fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(decoded)
}

// source is the text of a file, with "\n" for every line end.
type source struct {
	name, text     string
	mentionsSecret func() bool
	bytes          func() *Bytes
	// shared says that its values may have parts in common, with each other and with those of other files.
	shared bool
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decode(name string, data []byte) *source {
	text := Text(data)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if text == string(data) {
		data = nil // Most files are stored as they are read, and are not worth keeping twice.
	}
	return &source{
		name: name, text: text,
		mentionsSecret: sync.OnceValue(func() bool { return mentionsSecret(text) }),
		bytes: sync.OnceValue(func() *Bytes {
			if data == nil {
				return NewBytes([]byte(text))
			}
			return NewBytes(data)
		}),
	}
}

// Bytes finds lines and columns among the bytes of a file, as they are stored.
type Bytes struct {
	data []byte
	// order is nil for UTF-8.
	order binary.ByteOrder
	lines []int
}

// NewBytes notes where each line of a file starts.
func NewBytes(data []byte) *Bytes {
	b, offset := &Bytes{data: data}, 0
	for mark, order := range map[string]binary.ByteOrder{"\xef\xbb\xbf": nil, "\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if bytes.HasPrefix(data, []byte(mark)) {
			b.order, offset = order, len(mark)
		}
	}
	b.lines = []int{offset}
	for previous := rune(0); offset < len(data); {
		char, size := b.at(offset)
		offset += size
		switch {
		case char == '\n' && previous == '\r':
			b.lines[len(b.lines)-1] = offset
		case char == '\n', char == '\r':
			b.lines = append(b.lines, offset)
		}
		previous = char
	}
	return b
}

func (b *Bytes) at(offset int) (char rune, size int) {
	rest := b.data[offset:]
	if b.order == nil || len(rest) < 2 {
		return utf8.DecodeRune(rest)
	}
	if char = rune(b.order.Uint16(rest)); utf16.IsSurrogate(char) && len(rest) >= 4 {
		return char, 4
	}
	return char, 2
}

// farthestColumn keeps many findings in a file of one line from taking quadratic time. Past it, a span is the whole line.
const farthestColumn = 4096

// Span returns the bytes that a location marks.
func (b *Bytes) Span(location manifest.Location, exact bool) manifest.Span {
	if location.Line < 1 || location.Line > len(b.lines) {
		return manifest.Span{}
	}
	line := manifest.Span{Start: b.lines[location.Line-1], End: len(b.data)}
	if location.Line < len(b.lines) {
		line.End = b.lines[location.Line]
	}
	if location.EndColumn > farthestColumn {
		return line
	}
	advance := func(offset, chars int) int {
		for ; chars > 0 && offset < line.End; chars-- {
			_, size := b.at(offset)
			offset += size
		}
		return offset
	}
	start := advance(line.Start, location.Column-1)
	return manifest.Span{Start: start, End: advance(start, location.EndColumn-location.Column), Exact: exact}
}
