package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"pyxlens/playground/report"
)

// A terminal is the three standard streams, and the exit status so far.
type terminal struct {
	in          io.Reader
	out         *bufio.Writer
	errors      io.Writer
	interactive bool // a person sees the output
	coloured    bool
	status      int
	reported    map[string]bool
}

func newTerminal(in io.Reader, out, errors io.Writer) *terminal {
	interactive := isTerminal(out)
	return &terminal{
		in: in, out: bufio.NewWriter(out), errors: errors, reported: map[string]bool{},
		interactive: interactive, coloured: interactive && !color.NoColor,
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

// found sets the status for errors in the user's code.
func (t *terminal) found() { t.status = max(t.status, statusFound) }

// fail reports each of the joined errors once, and sets the status for them.
func (t *terminal) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			t.fail(each)
		}
	} else if err != nil && !t.reported[err.Error()] {
		t.status, t.reported[err.Error()] = statusUnusable, true
		t.remark("%s", err)
	}
}

// remark writes a line to standard error.
func (t *terminal) remark(format string, args ...any) {
	_ = t.out.Flush()
	_, _ = fmt.Fprintln(t.errors, "pyxlens: "+visible(fmt.Sprintf(format, args...)))
}

// A styled is text with a look. Being printed by line is the only way for text
// to get an escape sequence around it.
type styled struct {
	text string
	look []color.Attribute
}

func plain(text string) styled { return styled{text: text} }
func bold(text string) styled  { return styled{text, []color.Attribute{color.Bold}} }
func faint(text string) styled { return styled{text, []color.Attribute{color.Faint}} }

func toned(tone report.Tone, text string) styled {
	hue := color.FgCyan
	switch tone {
	case report.ToneRefuses:
		hue = color.FgRed
	case report.ToneConverts:
		hue = color.FgYellow
	case report.TonePasses:
		hue = color.FgGreen
	case report.ToneChecks, report.ToneUnknown:
	}
	return styled{text, []color.Attribute{color.Bold, hue}}
}

// line prints one line for people.
func (t *terminal) line(pieces ...styled) {
	for _, piece := range pieces {
		text := visible(piece.text)
		if t.coloured && piece.look != nil {
			text = color.New(piece.look...).Sprint(text)
		}
		_, _ = t.out.WriteString(text)
	}
	_ = t.out.WriteByte('\n')
}

// document prints a stub, a patch or Markdown. A file or a pipe gets it byte for byte.
func (t *terminal) document(text string) {
	if !t.interactive {
		_, _ = t.out.WriteString(text)
		return
	}
	for line := range strings.Lines(text) {
		t.line(plain(strings.TrimRight(line, "\r\n")))
	}
}

// json prints a value on one line.
func (t *terminal) json(value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The escapes that line adds are JSON's own.
	t.line(plain(strings.TrimSuffix(text.String(), "\n")))
	return nil
}

// visible spells out the characters that would move the cursor, change the
// terminal's state or reorder the text around them.
func visible(text string) string {
	harmful := func(r rune) bool {
		return r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	if text = strings.ToValidUTF8(text, "\uFFFD"); !strings.ContainsFunc(text, harmful) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if harmful(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// annotate prints a GitHub Actions workflow command. The level is error, warning or notice.
func (t *terminal) annotate(level, file string, at report.Place, title, message string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	separators := strings.NewReplacer(":", "%3A", ",", "%2C")
	property := func(text string) string { return separators.Replace(data.Replace(text)) }
	where := "file=" + property(file)
	if at.Line > 0 {
		where += fmt.Sprintf(",line=%d,col=%d", at.Line, at.Column)
	}
	t.line(plain("::" + level + " " + where + ",title=" + property(title) + "::" + data.Replace(message)))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
