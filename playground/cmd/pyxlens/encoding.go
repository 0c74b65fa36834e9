package main

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// codingLine is PEP 263's comment, on one of the first two lines.
var codingLine = regexp.MustCompile(`\A(?:[^\r\n]*(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)`)

// pythonSpelling turns Python's names for the common encodings into the registered ones.
var pythonSpelling = strings.NewReplacer(
	"latin-", "latin", "latin_", "latin", "cp125", "windows-125", "iso8859", "iso-8859",
	"shift-jis", "shift_jis", "shift_jis", "shift_jis", "sjis", "shift_jis", "cp932", "shift_jis", "_", "-",
)

// decode reads source as Cython does. The encoding is nil for UTF-8.
func decode(data []byte) (string, encoding.Encoding, error) {
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) ||
		bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 {
		return "", nil, errors.New("the file is UTF-16, UTF-32 or binary, which Cython does not read; save it as UTF-8")
	}
	name := "utf-8"
	if found := codingLine.FindSubmatch(data[:min(len(data), 1024)]); found != nil {
		name = strings.ToLower(string(found[1]))
	}
	if spelled := pythonSpelling.Replace(name); !strings.HasPrefix(spelled, "utf-8") && spelled != "utf8" && !isASCII(data) {
		codec, err := ianaindex.IANA.Encoding(spelled)
		if err != nil || codec == nil {
			return "", nil, fmt.Errorf("the coding line names %s, which pyxlens does not read; save the file as UTF-8", name)
		}
		text, err := codec.NewDecoder().Bytes(data)
		// A fix writes the text back, so it must give the same bytes.
		if back, _ := codec.NewEncoder().Bytes(text); err != nil || !bytes.Equal(back, data) {
			return "", nil, fmt.Errorf("the file is not valid %s, as its coding line says it is", name)
		}
		return string(text), codec, nil
	}
	if !utf8.Valid(data) {
		line := 1
		for text := range bytes.Lines(data) {
			if !utf8.Valid(text) {
				break
			}
			line++
		}
		return "", nil, fmt.Errorf("line %d is not valid UTF-8; save the file as UTF-8, or name its encoding in a coding line", line)
	}
	return string(data), nil, nil
}

func isASCII(data []byte) bool {
	return !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
}

// encode is the reverse of decode.
func encode(text string, codec encoding.Encoding) (string, error) {
	if codec == nil {
		return text, nil
	}
	return codec.NewEncoder().String(text)
}
