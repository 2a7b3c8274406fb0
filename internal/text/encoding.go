package text

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
)

// Encoding remembers how a file was stored, so that a changed text is stored the same way.
type Encoding struct {
	mark  string
	codec encoding.Encoding
}

var marked = []Encoding{
	{"\xef\xbb\xbf", nil},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// codingLine is Python's declaration, which stands on the first or the second line.
var codingLine = regexp.MustCompile(`\A(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)`)

// Decode turns a file into UTF-8 text, by its byte order mark or its coding line.
// Other bytes that are not UTF-8 are taken for Latin-1, which keeps each of them.
func Decode(data []byte) (string, Encoding, error) {
	found, err := detect(data)
	if err != nil {
		return "", found, err
	}
	data = data[len(found.mark):]
	if found.codec != nil {
		if data, err = found.codec.NewDecoder().Bytes(data); err != nil {
			return "", found, err
		}
	}
	if head := data[:min(len(data), 512)]; bytes.Count(head, []byte{0})*8 > len(head) {
		return "", found, errors.New("not text, or UTF-16 without a byte order mark")
	}
	return string(data), found, nil
}

func detect(data []byte) (Encoding, error) {
	for _, candidate := range marked {
		if bytes.HasPrefix(data, []byte(candidate.mark)) {
			return candidate, nil
		}
	}
	if match := codingLine.FindSubmatch(data[:min(len(data), 512)]); match != nil {
		if name := strings.ToLower(string(match[1])); !strings.HasPrefix(name, "utf") {
			codec := named(name)
			if codec == nil && !utf8.Valid(data) {
				return Encoding{}, fmt.Errorf("the coding line names %q, which is not a known encoding", name)
			}
			return Encoding{codec: codec}, nil
		}
	}
	if !utf8.Valid(data) {
		return Encoding{codec: charmap.ISO8859_1}, nil
	}
	return Encoding{}, nil
}

// named finds an encoding by one of Python's spellings, such as latin-1, iso8859_15 or cp1252.
func named(name string) encoding.Encoding {
	dashed := strings.ReplaceAll(name, "_", "-")
	for _, spelling := range []string{name, dashed, strings.ReplaceAll(dashed, "-", "")} {
		if codec, err := ianaindex.IANA.Encoding(spelling); err == nil && codec != nil {
			return codec
		}
		if codec, err := htmlindex.Get(spelling); err == nil {
			return codec
		}
	}
	return nil
}

// Encode undoes Decode.
func (e Encoding) Encode(source string) ([]byte, error) {
	if e.codec != nil {
		var err error
		if source, err = e.codec.NewEncoder().String(source); err != nil {
			return nil, err
		}
	}
	return []byte(e.mark + source), nil
}
