// Package permalink reads and writes links that carry the playground's whole
// state in their fragment. docs/link-format.md defines the format, and
// web/src/review/link.ts is this package's twin in the page.
package permalink

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"regexp"
	"strings"

	"pyxlens/playground/report"
)

// Limits on a link.
const (
	// MaxInflated is the size in bytes of the largest state that a link may hold.
	MaxInflated = 16 << 20
	// MaxLength is the longest fragment that is written. Firefox opens no address over 1 MiB.
	MaxLength = 1_000_000
	// ChatLength is the longest link that every common chat tool leaves whole.
	ChatLength = 2000
)

// Why a link cannot be read or written.
var (
	ErrNotALink  = errors.New("this is not a pyxlens link")
	ErrTruncated = errors.New("the link is cut short")
	ErrDamaged   = errors.New("the link is damaged")
	ErrNewer     = errors.New("the link is in a newer format than this pyxlens reads")
	ErrTooLarge  = errors.New("the link would hold more than the limit of 16 MiB")
	ErrTooLong   = errors.New("the link would be longer than the limit of 1,000,000 characters")
)

// State is all that the playground shows.
type State struct {
	// Workspace is the newer side of a comparison.
	Workspace report.Workspace `json:"workspace"`
	// ActiveFile is the file in the editor; the main one, if empty.
	ActiveFile string   `json:"activeFile"`
	Calls      []string `json:"calls"`
	// Finding is the ID of the selected finding.
	Finding    string      `json:"finding,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
}

// Comparison is the older side: another workspace, or a diff that gives both
// sides. Before has its own files, main file, package, release and directives,
// and shares the other settings with the newer side.
type Comparison struct {
	Before *report.Workspace `json:"before,omitempty"`
	Patch  string            `json:"patch,omitempty"`
}

// URL is the address that opens the state in the playground at base.
func URL(base string, state State) (string, error) {
	fragment, err := Encode(state)
	if err != nil {
		return "", err
	}
	base, _, _ = strings.Cut(base, "#")
	return base + fragment, nil
}

// Encode returns a fragment, with its "#". A workspace that names no release
// is written with the newest, so that the link never moves to another.
func Encode(state State) (string, error) {
	document, err := marshal(state)
	if err != nil {
		return "", err
	}
	payload := fmt.Appendf(document, "\n%s", checksum(document))
	if len(payload) > MaxInflated {
		return "", ErrTooLarge
	}
	fragment := pack(payload)
	if len(fragment) > MaxLength {
		return "", ErrTooLong
	}
	return fragment, nil
}

// emptyBlock is a DEFLATE block that holds nothing.
var emptyBlock = []byte{0, 0, 0, 0xff, 0xff}

func pack(payload []byte) string {
	var deflated bytes.Buffer
	// Neither a valid level nor a write to memory can fail.
	writer, _ := flate.NewWriter(&deflated, flate.BestCompression)
	_, _ = writer.Write(payload)
	_ = writer.Close()
	text := base64.RawURLEncoding.EncodeToString(deflated.Bytes())
	// Markdown leaves final punctuation out of a bare link. Five more bytes
	// shift the last character to one that is always a letter or a digit.
	if strings.HasSuffix(text, "_") || strings.HasSuffix(text, "-") {
		text = base64.RawURLEncoding.EncodeToString(bytes.Join([][]byte{emptyBlock, deflated.Bytes()}, nil))
	}
	return "#v1." + text
}

var (
	fragmentShape = regexp.MustCompile(`(?s)^v([1-9][0-9]*)(?:\.|$)([\w-]*)(.*)$`)
	// What the prose around a link can add to its end, such as ")." or an ellipsis.
	punctuation = regexp.MustCompile(`^(?:%[0-9A-Fa-f]{2}|[^\w-])*$`)
)

// Decode reads a whole address, or a fragment with its "#".
func Decode(link string) (State, error) {
	_, fragment, _ := strings.Cut(link, "#")
	parts := fragmentShape.FindStringSubmatch(fragment)
	switch {
	case parts == nil:
		return State{}, ErrNotALink
	case parts[1] != "1":
		return State{}, ErrNewer
	case !punctuation.MatchString(parts[3]):
		return State{}, ErrDamaged
	}
	payload, err := unpack(parts[2])
	if err != nil {
		return State{}, err
	}
	document, sum, _ := bytes.Cut(payload, []byte("\n"))
	if string(sum) != checksum(document) {
		return State{}, ErrDamaged
	}
	return unmarshal(document)
}

func unpack(text string) ([]byte, error) {
	if len(text)%4 == 1 {
		text = text[:len(text)-1] // Less than a byte: the link was cut here.
	}
	deflated, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil {
		return nil, ErrDamaged
	}
	input := bytes.NewReader(deflated)
	payload, err := io.ReadAll(io.LimitReader(flate.NewReader(input), MaxInflated+1))
	switch {
	case len(payload) > MaxInflated:
		return nil, ErrTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, ErrTruncated
	case err != nil || input.Len() > 0:
		return nil, ErrDamaged
	}
	return payload, nil
}

// checksum stands in for the one that raw DEFLATE lacks: without it, one wrong
// character could open as different source.
func checksum(document []byte) string {
	hash := fnv.New32a()
	_, _ = hash.Write(document)
	return fmt.Sprintf("%08x", hash.Sum32())
}
