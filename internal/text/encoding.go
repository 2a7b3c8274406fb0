package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

const byteOrderMark = "\ufeff"

// Decode turns a file into text. It is in UTF-8, unless a byte order mark or Python's coding line says otherwise.
func Decode(data []byte) (string, error) {
	codec, err := encodingOf(data)
	if err != nil {
		return "", err
	}
	if data, err = codec.NewDecoder().Bytes(data); err != nil {
		return "", err
	}
	if head := data[:min(len(data), 512)]; bytes.Count(head, []byte{0})*8 > len(head) {
		return "", errors.New("not text, or UTF-16 without a byte order mark")
	}
	return strings.TrimPrefix(string(data), byteOrderMark), nil
}

// codingLine is Python's declaration, which stands on the first or the second line. After a byte order mark it does not count.
var codingLine = regexp.MustCompile(`\A(?:[ -~\t\f\r][^\n]*\n|\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)`)

func encodingOf(data []byte) (encoding.Encoding, error) {
	if match := codingLine.FindSubmatch(data[:min(len(data), 512)]); match != nil {
		name := strings.ToLower(string(match[1]))
		switch codec := named(name); {
		case strings.HasPrefix(name, "utf"):
		case codec != nil:
			return codec, nil
		case !utf8.Valid(data):
			return nil, fmt.Errorf("the coding line names %q, which is not a known encoding", name)
		}
	}
	codec, _, _ := charset.DetermineEncoding(data, "text/plain; charset=utf-8")
	return codec, nil
}

// codePages are those that only Python knows by their numbers.
var codePages = map[string]string{"cp932": "windows-31j", "cp949": "euc-kr", "cp950": "big5"}

// named finds an encoding by one of Python's spellings, such as latin-1, iso8859_15 or cp1252.
func named(name string) encoding.Encoding {
	name = cmp.Or(codePages[name], name)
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
