package trace

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"pyxlens/playground/conformance/judge"
	"pyxlens/playground/release"
)

var rerecord = flag.Bool("record", false, "ask real Cython again about each changed program in testdata")

// stockValues are what "$" stands for in a program's calls.
var stockValues = []string{
	"None", "True", "0", "3", "-7", "2**40", "2**70", "0.0", "-2.5", `""`, `"ab"`, `"12"`, `b"ab"`,
	"[]", "[1, 2]", `["a", 2.5]`, "(1, 2)", "{}", `{"a": 1}`, "{3}", "OrderedDict(a=1)", "object()",
	"np.int64(2)", "np.float64(2)", "np.zeros(3)",
}

// A recording is what each release made of one program.
type recording struct {
	Digest string
	Runs   map[string]run
}

type run struct {
	Program judge.Program
	Result  judge.Result
}

// readProgram reads an archive of source files, the main one first, and a file named "calls".
func readProgram(archive []byte) judge.Program {
	p := judge.Program{Files: map[string]string{}}
	for _, file := range txtar.Parse(archive).Files {
		if file.Name != "calls" {
			p.Files[file.Name] = string(file.Data)
			if p.Main == "" {
				p.Main = file.Name
			}
			continue
		}
		for line := range strings.Lines(string(file.Data)) {
			for call := range strings.SplitSeq(strings.TrimSpace(line), " ; ") {
				if strings.Contains(call, "$") {
					for _, value := range stockValues {
						p.Calls = append(p.Calls, strings.ReplaceAll(call, "$", value))
					}
				} else if call != "" {
					p.Calls = append(p.Calls, call)
				}
			}
		}
	}
	return p
}

// judged runs the program without the top-level definitions that the release
// refuses, so that one program serves every release.
func judged(t *testing.T, p judge.Program, r release.Release) run {
	t.Helper()
	p.Files = maps.Clone(p.Files)
	for {
		result, err := judge.Run(p, r)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(p.Files[p.Main], "\n")
		for _, e := range result.Errors {
			if e.File == p.Main && e.Line > 0 && e.Line <= len(lines) {
				t.Logf("%s drops line %d: %s", r, e.Line, e.Message)
				blankDefinition(lines, e.Line-1)
			}
		}
		pruned := strings.Join(lines, "\n")
		if pruned == p.Files[p.Main] {
			if result.Outcomes == nil {
				t.Logf("%s: %v %s", r, result.Errors, result.ImportError)
			}
			return run{p, result}
		}
		p.Files[p.Main] = pruned
	}
}

func blankDefinition(lines []string, at int) {
	if lines[at] == "" {
		return
	}
	inner := func(i int) bool {
		return lines[i] == "" || lines[i][0] == ' ' || i > 0 && strings.HasPrefix(lines[i-1], "@")
	}
	first, end := at, at+1
	for first > 0 && inner(first) {
		first--
	}
	for end < len(lines) && inner(end) {
		end++
	}
	clear(lines[first:end])
}

// recorded loads the recording of an archive, making it first under -record.
func recorded(t *testing.T, path string) recording {
	t.Helper()
	archive, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(slices.Concat(archive, []byte(strings.Join(stockValues, ","))))
	digest, stored := hex.EncodeToString(sum[:]), strings.TrimSuffix(path, ".txtar")+".json.gz"

	var rec recording
	if packed, err := os.ReadFile(stored); err == nil {
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		if err == nil {
			err = json.NewDecoder(reader).Decode(&rec)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if rec.Digest == digest {
		return rec
	}
	if !*rerecord {
		t.Fatalf("%s is out of date: run the test with -record", stored)
	}
	rec = recording{digest, map[string]run{}}
	for _, r := range release.All() {
		rec.Runs[r.String()] = judged(t, readProgram(archive), r)
	}
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err = json.NewEncoder(writer).Encode(rec); err == nil {
		err = writer.Close()
	}
	if err == nil {
		err = os.WriteFile(stored, packed.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return rec
}
