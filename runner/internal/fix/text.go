package fix

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// storage is the way in which a file stores its text.
type storage struct {
	// mark is its byte order mark.
	mark     string
	encoding encoding.Encoding
}

var storages = []storage{
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	{"\xef\xbb\xbf", encoding.Nop},
	{"", encoding.Nop},
}

// decode returns a file's text with its own line ends. It fails for one that would not be stored again as the same bytes.
func decode(data []byte) (content string, stored storage, ok bool) {
	for _, stored = range storages {
		if bytes.HasPrefix(data, []byte(stored.mark)) {
			break
		}
	}
	content, err := stored.encoding.NewDecoder().String(string(data[len(stored.mark):]))
	return content, stored, err == nil && bytes.Equal(stored.encode(content), data)
}

func (s storage) encode(content string) []byte {
	encoded, _ := s.encoding.NewEncoder().String(content) // It replaces what it cannot encode.
	return []byte(s.mark + encoded)
}

// text finds lines and columns, which count from 1, in a string with any line ends.
type text struct {
	content string
	// starts has the offset of each line, and then the length of the content.
	starts []int
}

func newText(content string) text {
	starts := []int{0}
	for at := range len(content) - 1 {
		if content[at] == '\n' || content[at] == '\r' && content[at+1] != '\n' {
			starts = append(starts, at+1)
		}
	}
	return text{content, append(starts, len(content))}
}

func (t text) lineCount() int {
	return len(t.starts) - 1
}

// start returns the offset of a line, or the end of the text for one past the last.
func (t text) start(line int) int {
	return t.starts[min(line, len(t.starts))-1]
}

// line returns one with its line end.
func (t text) line(number int) string {
	return t.content[t.start(number):t.start(number+1)]
}

func (t text) offset(line, column int) int {
	offset := t.start(line)
	for range column - 1 {
		_, size := utf8.DecodeRuneInString(t.content[offset:])
		offset += size
	}
	return offset
}

// Position is a place between two characters of a file.
type Position struct {
	Line, Column int
}

func (t text) position(offset int) Position {
	line := sort.SearchInts(t.starts[:t.lineCount()], offset+1)
	if offset == len(t.content) && lineEndOf(t.content) != "" {
		return Position{line + 1, 1}
	}
	return Position{line, utf8.RuneCountInString(t.content[t.start(line):offset]) + 1}
}

// lineEnd is the one to write beside a line.
func (t text) lineEnd(line int) string {
	for ; line > 0; line-- {
		if end := lineEndOf(t.line(line)); end != "" {
			return end
		}
	}
	return "\n"
}

func lineEndOf(line string) string {
	for _, end := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(line, end) {
			return end
		}
	}
	return ""
}

func indentation(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func isBlank(text string) bool {
	return strings.TrimSpace(text) == ""
}

func isComment(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "#")
}
