package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

func isDigit(b byte) bool   { return b-'0' < 10 }
func isLetter(b byte) bool  { return (b|0x20)-'a' < 26 || b == '_' }
func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }
func isQuote(b byte) bool   { return b == '"' || b == '\'' }

// notInNames holds the first and last code point of each block of spaces,
// punctuation, symbols and emoji. Every other character beyond ASCII passes as
// a letter, because Unicode's exact tables would be a large part of the download.
var notInNames = [...][2]rune{
	{0x80, 0xA9}, {0xAB, 0xB4}, {0xB6, 0xB6}, {0xB8, 0xB9}, {0xBB, 0xBF}, {0xD7, 0xD7}, {0xF7, 0xF7},
	{0x1680, 0x1680}, {0x2000, 0x203E}, {0x2041, 0x2070}, {0x2074, 0x207E}, {0x2080, 0x208E},
	{0x20A0, 0x20CF}, {0x2190, 0x2BFF}, {0x2E00, 0x3004}, {0x3008, 0x3020}, {0xE000, 0xF8FF},
	{0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}, {0xFF3B, 0xFF3E}, {0xFF5B, 0xFF64}, {0xFFE0, 0xFFFF},
	{0x1F000, 0x1FAFF},
}

// wideLetter is the length of the non-ASCII letter that starts text, or 0.
func wideLetter(text string) int32 {
	r, size := utf8.DecodeRuneInString(text)
	for _, block := range notInNames {
		if block[0] <= r && r <= block[1] {
			return 0
		}
	}
	return int32(size)
}

// describeCharacter explains a character that starts no token. Most come from
// web pages and word processors, and look just like the right one.
func describeCharacter(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if r == utf8.RuneError && size == 1 {
		return "This byte is not valid UTF-8"
	}
	hex := strings.ToUpper(strconv.FormatInt(int64(r), 16))
	code := "(U+" + "0000"[min(len(hex), 4):] + hex + ")"
	switch {
	case r == 0xA0 || r == 0x202F || r == 0x2007:
		return "Non-breaking space " + code + ": replace it with an ordinary space"
	case 0x2000 <= r && r <= 0x200A || r == 0x3000 || r == 0x205F || r == 0x1680:
		return "Typographic space " + code + ": replace it with an ordinary space"
	case 0x2018 <= r && r <= 0x201F:
		return "Curly quote " + text[:size] + " " + code + ": replace it with a straight quote"
	case 0x2010 <= r && r <= 0x2015 || r == 0x2212:
		return "Typographic dash " + text[:size] + " " + code + ": replace it with '-'"
	case r < ' ' || 0x7F <= r && r < 0xA0 || r == 0xAD || r == 0xFEFF ||
		0x200B <= r && r <= 0x200F || 0x2028 <= r && r <= 0x202E || 0x2060 <= r && r <= 0x206F:
		return "Invisible character " + code + ": delete it"
	case r == '\\':
		return "A backslash outside a string must be the last character of its line"
	}
	return "Unrecognized character " + text[:size] + " " + code
}
