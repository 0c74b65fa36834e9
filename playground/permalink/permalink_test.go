package permalink

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

// A frozenLink was written once and must read the same for ever. Add rows to
// testdata/frozen.jsonl, which the browser tests read too, and never change a link.
type frozenLink struct {
	Name, Link, Error string
	State             State
}

func frozenLinks(t testing.TB) (links []frozenLink) {
	data, err := os.ReadFile("testdata/frozen.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var link frozenLink
		if err := json.Unmarshal(line, &link); err != nil {
			t.Fatal(err)
		}
		if len(link.State.Calls) == 0 {
			link.State.Calls = nil
		}
		links = append(links, link)
	}
	return links
}

func frozenState(t *testing.T, name string) State {
	for _, link := range frozenLinks(t) {
		if link.Name == name {
			return link.State
		}
	}
	t.Fatalf("no frozen link is named %q", name)
	return State{}
}

func encode(t *testing.T, state State) string {
	t.Helper()
	fragment, err := Encode(state)
	if err != nil {
		t.Fatal(err)
	}
	return fragment
}

func TestFrozenLinks(t *testing.T) {
	kinds := map[string]error{"truncated": ErrTruncated, "damaged": ErrDamaged, "newer": ErrNewer}
	for _, frozen := range frozenLinks(t) {
		t.Run(frozen.Name, func(t *testing.T) {
			state, err := Decode("http://localhost/" + frozen.Link)
			if !errors.Is(err, kinds[frozen.Error]) || !reflect.DeepEqual(state, frozen.State) {
				t.Fatalf("got %+v, %v\nwant %+v, %q", state, err, frozen.State, frozen.Error)
			}
			if err != nil {
				return
			}
			if again, err := Decode(encode(t, state)); err != nil || !reflect.DeepEqual(again, state) {
				t.Errorf("written again, it reads as %+v, %v", again, err)
			}
		})
	}
}

func TestAnyTextSurvivesAndNoLinkEndsInPunctuation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("ab \t\r\n\"\\`<&\x00é\u2028\uFEFF🐍")
	for range 300 {
		text := make([]rune, random.IntN(200))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		fragment := encode(t, State{Workspace: report.Workspace{Files: []report.File{{Name: "m.pyx", Text: string(text)}}}})
		state, err := Decode(fragment)
		if err != nil || state.Workspace.Files[0].Text != string(text) {
			t.Fatalf("%q came back as %+v, %v", string(text), state, err)
		}
		if state.Workspace.Release != release.Newest.String() {
			t.Fatalf("the link names the release %q", state.Workspace.Release)
		}
		if strings.ContainsAny(fragment[len(fragment)-1:], "-_") {
			t.Fatalf("%s ends in punctuation", fragment)
		}
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	fragment := encode(t, frozenState(t, "the story"))
	for end := len("#v1"); end < len(fragment); end++ {
		if _, err := Decode(fragment[:end]); !errors.Is(err, ErrTruncated) {
			t.Fatalf("%d of %d characters: %v", end, len(fragment), err)
		}
	}
}

func TestAChangedCharacterNeverOpensAsOtherSource(t *testing.T) {
	want := frozenState(t, "the story")
	fragment := encode(t, want)
	for at := len("#v1."); at < len(fragment); at++ {
		for _, other := range "Aq7_" {
			state, err := Decode(fragment[:at] + string(other) + fragment[at+1:])
			if err == nil && !reflect.DeepEqual(state, want) {
				t.Fatalf("%q at %d opens as %+v", other, at, state)
			}
		}
	}
}

func TestABombIsRefusedBeforeItIsInflated(t *testing.T) {
	bomb := pack(make([]byte, 16*MaxInflated))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Decode(bomb)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrTooLarge) || used > 8*MaxInflated {
		t.Errorf("got %v, having allocated %d bytes", err, used)
	}
}

func TestWhatNoLinkCanCarryIsRefused(t *testing.T) {
	noise := make([]byte, 2*MaxLength)
	random := rand.New(rand.NewPCG(3, 4))
	for i := range noise {
		noise[i] = byte('a' + random.IntN(26))
	}
	for want, files := range map[string][]report.File{
		"16 MiB":         {{Name: "m.pyx", Text: strings.Repeat("#", MaxInflated)}},
		"1,000,000":      {{Name: "m.pyx", Text: string(noise)}},
		"not UTF-8":      {{Name: "m.pyx", Text: "# caf\xe9"}},
		"distinct names": {{Name: "m.pyx"}, {Name: "m.pyx"}},
	} {
		if _, err := Encode(State{Workspace: report.Workspace{Files: files}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestURLReplacesTheBasesFragment(t *testing.T) {
	state := frozenState(t, "the least")
	if url, err := URL("http://localhost/lens/#old", state); err != nil || url != "http://localhost/lens/"+encode(t, state) {
		t.Errorf("got %q, %v", url, err)
	}
	if _, err := Decode("http://localhost/#main"); !errors.Is(err, ErrNotALink) {
		t.Errorf("got %v", err)
	}
}

// FuzzDecode tries each input as a link, and as the document in a sound one.
func FuzzDecode(f *testing.F) {
	for _, frozen := range frozenLinks(f) {
		f.Add(frozen.Link)
		if document, err := marshal(frozen.State); err == nil {
			f.Add(string(document))
		}
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, link := range []string{input, pack([]byte(input + "\n" + checksum([]byte(input))))} {
			state, err := Decode(link)
			if err != nil {
				continue
			}
			again, err := Decode(encode(t, state))
			if err != nil || !reflect.DeepEqual(again.Workspace.Files, state.Workspace.Files) {
				t.Errorf("%+v came back as %+v, %v", state, again, err)
			}
		}
	})
}
