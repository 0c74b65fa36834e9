package syntax

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tour is a module that uses every form of the grammar.
func tour(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/grammar.pyx")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryPrefixAndDeletionGivesATree(t *testing.T) {
	source := tour(t)
	mustParse(t, source)
	for i := range len(source) {
		checkInvariants(t, Parse("m.pyx", source[:i], Options{Fragment: i%2 == 0}))
		checkInvariants(t, Parse("m.pyx", source[:i]+source[i+1:], Options{}))
	}
}

func TestScrambledTokensGiveATree(t *testing.T) {
	tokens := regexp.MustCompile(`\w+|\n *|\S| `).FindAllString(tour(t), -1)
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		scrambled := slices.Clone(tokens)
		for range 1 + random.IntN(30) {
			scrambled[random.IntN(len(tokens))] = tokens[random.IntN(len(tokens))]
		}
		checkInvariants(t, Parse("m.pyx", strings.Join(scrambled, ""), Options{Fragment: random.IntN(2) == 0}))
	}
}

func TestSavedFormsGiveTheSameTree(t *testing.T) {
	source := tour(t)
	want := dump(mustParse(t, source).Body)
	for name, variant := range map[string]string{
		"CRLF":             strings.ReplaceAll(source, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(source, "\n", "\r"),
		"BOM":              "\uFEFF" + source,
		"tabs":             strings.ReplaceAll(source, "    ", "\t"),
		"form feeds":       strings.ReplaceAll(source, "\n\n", "\n\f\n\f"),
		"no final newline": strings.TrimSpace(source),
		"blank lines":      strings.ReplaceAll(source, ":\n", ":  \n \t\n# ü\n"),
	} {
		if dump(mustParse(t, variant).Body) != want {
			t.Errorf("%s changes the tree", name)
		}
	}
	indented := "  " + strings.ReplaceAll(source, "\n", "\n  ")
	if f := Parse("m.pyx", "Look:\n```\n"+indented+"\n```\n", Options{Fragment: true}); dump(f.Body) != want {
		t.Errorf("an indent and a fence change the tree: %v", f.Errors)
	}
}

// A line is cut short in real files, as if it were being typed.
func TestCutLinesInRealFiles(t *testing.T) {
	files := corpus(t, ".pyx")
	random := rand.New(rand.NewPCG(1, 2))
	tried := 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		whole := Parse(name, files[name], Options{})
		var lines []Span
		Inspect(whole, func(n Node) bool {
			span := n.Range()
			switch n := n.(type) {
			case *FuncDef:
				span = n.Header
			case *If:
				span = Span{n.Start, n.Clauses[0].Cond.Range().End}
			case *Assign, *ExprStmt, *Return, *VarDecl, *Raise, *FromImport:
			default:
				return true
			}
			if span.End-span.Start > 3 && whole.Line(span.Start) == whole.Line(span.End) {
				lines = append(lines, span)
			}
			return true
		})
		for range min(len(lines), 40) {
			span := lines[random.IntN(len(lines))]
			cut, line := span.Start+1+random.Int32N(span.End-span.Start-1), whole.Line(span.Start)
			f := Parse(name, whole.Source[:cut]+whole.Source[whole.LineSpan(line).End:], Options{})
			typed := f.Text(f.LineSpan(line))
			if len(f.Errors) > 1 || len(f.Errors) == 1 && f.Line(f.Errors[0].Start) != line {
				t.Errorf("%s:%d: %q gives %v, first at line %d", name, line, typed, f.Errors, f.Line(f.Errors[0].Start))
			}
			if lost := countFuncs(whole) - countFuncs(f); lost > 1 {
				t.Errorf("%s:%d: %q loses %d functions", name, line, typed, lost)
			}
			tried++
		}
	}
	if tried < 1000 {
		t.Errorf("only %d lines were cut", tried)
	}
}

func countFuncs(f *File) (n int) {
	Inspect(f, func(node Node) bool {
		if _, ok := node.(*FuncDef); ok {
			n++
		}
		return true
	})
	return n
}
