package compare_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"pyxlens/build/toolchain"
	"pyxlens/playground"
	"pyxlens/playground/permalink"
	"pyxlens/playground/report"
	"pyxlens/playground/resolve"
)

// corpus is each module that scikit-learn and lxml install, with the files that it reads.
func corpus(t testing.TB) (workspaces []report.Workspace) {
	env, err := toolchain.Python("corpus")
	if err != nil {
		t.Fatal(err)
	}
	root := os.DirFS(env.SitePackages())
	for _, pkg := range []string{"sklearn", "lxml"} {
		err := fs.WalkDir(root, pkg, func(name string, _ fs.DirEntry, err error) error {
			if path.Ext(name) != ".pyx" {
				return err
			}
			w := report.Workspace{Main: name, Package: strings.ReplaceAll(path.Dir(name), "/", "."), Fragment: true}
			includes, _ := fs.Glob(root, path.Dir(name)+"/*.pxi")
			if path.Base(name) != "etree.pyx" {
				includes = nil
			}
			for _, other := range append([]string{name, strings.TrimSuffix(name, "pyx") + "pxd"}, includes...) {
				if text, err := fs.ReadFile(root, other); err == nil {
					w.Files = append(w.Files, report.File{Name: other, Text: string(text)})
				}
			}
			workspaces = append(workspaces, w)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return workspaces
}

func withMain(w report.Workspace, text string) report.Workspace {
	w.Files = slices.Clone(w.Files)
	w.Files[0].Text = text
	return w
}

func TestRealModules(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	mutated := 0
	for _, w := range corpus(t) {
		s, err := playground.Open(w, nil)
		if err != nil {
			t.Fatal(err)
		}
		source := w.Files[0].Text
		if c := workspaces(t, w, withMain(w, "# A remark.\n"+strings.ReplaceAll(source, "\n", "\r\n"))); len(c.Changes) > 0 {
			t.Errorf("%s: a comment and line ends give %+v", w.Main, c.Changes[0])
		}
		var params []*resolve.Param
		for _, f := range s.Module.Funcs {
			for _, p := range f.Params {
				if f.Kind == resolve.Def && !f.Dormant && !f.Special && p.Loc.File == s.Module.File && !p.Self && p.Kind == resolve.Ordinary {
					params = append(params, p)
				}
			}
		}
		if len(params) == 0 {
			continue
		}
		p := params[random.IntN(len(params))]
		for _, edited := range []string{
			source[:p.Loc.Span.End] + "_renamed" + source[p.Loc.Span.End:],
			source[:p.Node.Declarator.Start] + "frozenset " + p.Name + source[p.Node.Declarator.End:],
			source[:p.Func.Loc.Span.End] + "_renamed" + source[p.Func.Loc.Span.End:],
		} {
			mutated++
			if c := workspaces(t, w, withMain(w, edited)); c.Tone == report.TonePasses {
				t.Errorf("%s: an edit at %s is taken for harmless: %s", w.Main, p.ID(), c.Summary)
			} else if !c.Breaking {
				t.Logf("%s: an edit at %s is not settled: %s", w.Main, p.ID(), c.Changes[0].Text)
			}
		}
	}
	if mutated < 100 {
		t.Errorf("only %d edits", mutated)
	}
}

func TestExcerptsOfRealFindingsMakeShortLinks(t *testing.T) {
	var lengths []int
	for _, w := range corpus(t) {
		findings := ask(t, report.Request{Workspace: w}).Findings
		for _, finding := range findings[:min(len(findings), 6)] {
			excerpt := excerptOf(t, w, finding.ID)
			cut := w
			cut.Files = excerpt.Files
			fragment, err := permalink.Encode(permalink.State{Workspace: cut, Calls: excerpt.Calls, Finding: excerpt.Finding})
			if err != nil {
				t.Fatal(err)
			}
			if lengths = append(lengths, len(fragment)); len(fragment) > permalink.ChatLength {
				t.Logf("%s, %s: %d characters", w.Main, finding.ID, len(fragment))
			}
		}
	}
	slices.Sort(lengths)
	short, _ := slices.BinarySearch(lengths, permalink.ChatLength)
	t.Logf("%d of %d links are short; the median has %d characters", short, len(lengths), lengths[len(lengths)/2])
	if len(lengths) < 10 || short*10 < len(lengths)*8 {
		t.Errorf("only %d of %d links are short", short, len(lengths))
	}
}
