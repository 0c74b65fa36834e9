package compare_test

import (
	"strings"
	"testing"

	"pyxlens/playground"
	"pyxlens/playground/patch"
	"pyxlens/playground/release"
	"pyxlens/playground/report"
)

const tidyUp = `diff --git a/src/pool.pyx b/src/pool.pyx
index 1111111..2222222 100644
--- a/src/pool.pyx
+++ b/src/pool.pyx
@@ -22,7 +22,7 @@ cdef class Pool:
     cdef readonly int device
     cdef readonly size_t max_size

-    def __init__(self, int device, options: PoolOptions | dict[str, object] | None = None):
+    def __init__(self, int device, options: PoolOptions | None = None):
         cdef PoolOptions opts = check_or_create_options(PoolOptions, options)
         self.device = device
         self.max_size = opts.max_size
`

const breaksDict = "refuses Pool.__init__ `options` no longer takes `{"

func pasted(t *testing.T, diff string, w report.Workspace) *report.Comparison {
	t.Helper()
	return ask(t, report.Request{Ask: report.AskCompare, Workspace: w, Patch: diff}).Comparison
}

func TestADiffAloneSaysWhatItLacks(t *testing.T) {
	_, hunk, _ := strings.Cut(tidyUp, "pool.pyx\n@@")
	for name, diff := range map[string]string{
		"as git writes it": tidyUp,
		"with CRLF":        strings.ReplaceAll(tidyUp, "\n", "\r\n"),
		"in a comment":     "Why this?\n\n- one\n\n```diff\n" + tidyUp + "```\n\n- two\n",
		"mailed":           "Subject: Tidy\n---\n pool.pyx | 2 +-\n\n" + tidyUp + "-- \n2.47.0\n",
		"a hunk alone":     "@@" + hunk,
	} {
		t.Run(name, func(t *testing.T) {
			c := pasted(t, diff, workspace("m.pyx", ""))
			expectChanges(t, c, breaksDict)
			if len(c.Unresolved) != 2 || c.Unresolved[0].MissingFile == "" || !strings.Contains(c.Unresolved[1].Text, "`PoolOptions`") {
				t.Errorf("%+v", c.Unresolved)
			}
			if c.Changes[0].Before.Outcome != report.Enters || c.Spread.Cells[release.V3_0].Label != "harmless" {
				t.Errorf("%+v %+v", c.Changes[0].Before, c.Spread)
			}
		})
	}
}

func TestTheWholeFileSettlesADiff(t *testing.T) {
	wide, tidied, _ := story(t)
	for name, w := range map[string]report.Workspace{
		"the old file":         workspace("pool.pyx", wide),
		"the new file":         workspace("src/pool.pyx", tidied),
		"under another name":   workspace("m.pyx", tidied),
		"moved down, and CRLF": workspace("pool.pyx", strings.ReplaceAll("# one\n# two\n"+wide, "\n", "\r\n")),
	} {
		t.Run(name, func(t *testing.T) {
			c := pasted(t, tidyUp, w)
			if expectChanges(t, c, breaksDict); len(c.Unresolved) > 0 || c.Changes[0].Before.Outcome != report.Returns {
				t.Errorf("%+v", c)
			}
		})
	}
	c := pasted(t, tidyUp, workspace("pool.pyx", "def other():\n    pass\n"))
	if !strings.Contains(c.Unresolved[0].Text, "fits neither side") {
		t.Errorf("%+v", c.Unresolved)
	}
}

func TestHunks(t *testing.T) {
	for name, test := range map[string]struct {
		diff string
		want []string
	}{
		"two bare lines": {"-def f(x):\n+def f(list x):\n", []string{"refuses f no longer takes"}},
		"a signature whose def is above": {
			"@@ -9,4 +9,4 @@ cdef class C:\n         int b,\n-        options: dict | list = None,\n+        options: dict = None,\n     ):\n         work()\n",
			[]string{"refuses C.unnamed `options` no longer takes"},
		},
		"a signature that ends below": {
			"@@ -9,3 +9,3 @@\n def f(\n-    a,\n+    str a,\n     b,\n",
			[]string{"refuses f `a` no longer takes"},
		},
		"half a body": {
			"@@ -9,3 +9,3 @@ def f(x):\n     if x:\n-        return 1\n+        return 2\n     x.go()\n",
			[]string{"unknown f cannot be read without"},
		},
		"a whole body": {
			"@@ -9,4 +9,4 @@\n def f():\n-    return 1\n+    return 2\n def g():\n",
			[]string{"converts f the result is `2`"},
		},
		"a field whose decorator is above": {
			"@@ -9,1 +9,2 @@ cdef class C:\n     a: int\n+    b: int\n",
			[]string{"unknown C cannot be read without"},
		},
		"a comment":      {"@@ -9,2 +9,2 @@ def f(x):\n-    # old\n+    # new\n     go()\n", nil},
		"a deleted file": {"--- a/m.pyx\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-def f():\n-    return 1\n", []string{"refuses f gone"}},
		"a .pxd alone":   {"--- a/n.pxd\n+++ b/n.pxd\n@@ -3 +3 @@\n-cpdef f(x)\n+cpdef f(int x)\n", []string{"unknown n.pxd declarations changed"}},
		"the build":      {"--- a/setup.py\n+++ b/setup.py\n@@ -3,0 +4 @@\n+    \"annotation_typing\": False,\n", []string{"unknown setup.py directives"}},
		"a moved module": {"diff --git a/a.pyx b/b.pyx\nrename from a.pyx\nrename to b.pyx\n", []string{"unknown a.pyx moved to `b.pyx`"}},
	} {
		t.Run(name, func(t *testing.T) { expectChanges(t, pasted(t, test.diff, workspace("m.pyx", "")), test.want...) })
	}
}

func TestWhatIsNoDiffOfCythonIsRefused(t *testing.T) {
	for diff, want := range map[string]string{
		"def f():\n    pass\n": "not a unified diff",
		"--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-a\n+b\n": "no Cython file",
	} {
		answer := playground.Analyze(report.Request{Ask: report.AskCompare, Workspace: workspace("m.pyx", ""), Patch: diff})
		if !strings.Contains(answer.Refusal, want) {
			t.Errorf("got %q, want %q", answer.Refusal, want)
		}
	}
}

// With either file a diff gives all that the two versions give, and alone it never hides a break.
func TestADiffAgreesWithItsTwoVersions(t *testing.T) {
	for _, e := range edits(t) {
		t.Run(e.name, func(t *testing.T) {
			before, after := imports+e.before, imports+e.after
			diff := patch.Unified("m.pyx", before, after)
			expectChanges(t, pasted(t, diff, workspace("m.pyx", before)), e.want...)
			expectChanges(t, pasted(t, diff, workspace("m.pyx", after)), e.want...)
			alone, whole := pasted(t, diff, workspace("m.pyx", "")), versions(before, after, release.Newest)
			if alone.Tone == report.TonePasses && whole.Tone != report.TonePasses || alone.Breaking && whole.Tone == report.TonePasses {
				t.Errorf("alone: %s %+v\nwhole: %s", alone.Title, alone.Changes, whole.Title)
			}
		})
	}
}

func FuzzPatch(f *testing.F) {
	f.Add(tidyUp, "")
	f.Add("@@ -1,0 +1 @@\n+x = 1\n@@ -9 +9 @@ def f(\n-  a,\n+  b):\n", "def f(\n  a,\n")
	f.Fuzz(func(t *testing.T, diff, text string) {
		answer := playground.Analyze(report.Request{Ask: report.AskCompare, Workspace: workspace("m.pyx", text), Patch: diff})
		if answer.Comparison == nil && answer.Refusal == "" {
			t.Error("neither a comparison nor a refusal")
		}
	})
}
