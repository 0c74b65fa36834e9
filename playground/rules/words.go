package rules

import (
	"strconv"
	"strings"

	"pyxlens/playground/resolve"
	"pyxlens/playground/rules/flow"
	"pyxlens/playground/syntax"
)

// code marks source text in a sentence, on one line.
func code(text string) string {
	return "`" + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "`", "'") + "`"
}

func article(word string) string {
	if word != "" && strings.ContainsRune("aeiouAEIO", rune(word[0])) {
		return "an "
	}
	return "a "
}

func instanceOf(class *resolve.Class) string { return article(class.Name) + code(class.Name) }

// noun is "a dict", "None" or "an `Event`".
func noun(v flow.Value) string {
	switch {
	case v.Class != nil:
		return instanceOf(v.Class)
	case v.Kind == flow.None || v.Kind == flow.Bytes:
		return v.Name()
	}
	return article(v.Name()) + v.Name()
}

func nouns(values []flow.Value) string {
	var words []string
	for _, v := range values {
		words = append(words, noun(v))
	}
	return list(words, "or")
}

func list(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

func capital(sentence string) string {
	if sentence == "" || sentence[0] < 'a' || sentence[0] > 'z' {
		return sentence
	}
	return string(sentence[0]-'a'+'A') + sentence[1:]
}

func count(n int, singular string) string {
	if n == 1 {
		return "1 " + singular
	}
	return strconv.Itoa(n) + " " + singular + "s"
}

// oneLine is a hint without its line breaks, comments and inner quotes.
func oneLine(file *syntax.File, hint syntax.Expr) string {
	switch e := hint.(type) {
	case *syntax.String:
		return e.Value()
	case *syntax.Binary:
		return oneLine(file, e.X) + " " + e.Op + " " + oneLine(file, e.Y)
	case *syntax.Attribute:
		return oneLine(file, e.X) + "." + e.Name.Text
	case *syntax.Subscript:
		return oneLine(file, e.X) + "[" + oneLine(file, e.Index) + "]"
	case *syntax.Tuple:
		var items []string
		for _, item := range e.Items {
			items = append(items, oneLine(file, item))
		}
		return strings.Join(items, ", ")
	}
	return file.Text(hint.Range())
}

// hintOf is a variable's annotation on one line, or "".
func hintOf(v *resolve.Var) string {
	if v.Annotation == nil {
		return ""
	}
	return oneLine(v.Loc.File, v.Annotation)
}

// declaration shows how a variable got its type: `x: Ext | None` or `Ext x`.
func declaration(v *resolve.Var) string {
	if v.Annotation != nil && v.Reason != resolve.FromCType && v.Reason != resolve.FromPxd && v.Reason != resolve.FromDecorator {
		return code(v.Name + ": " + hintOf(v))
	}
	return code(v.Type.Name + " " + v.Name)
}

// declaredAt covers a variable's name and, if they share a line, its annotation.
func declaredAt(v *resolve.Var) resolve.Loc {
	at := v.Loc
	if v.Annotation != nil && !strings.ContainsAny(at.File.Source[at.Span.Start:max(at.Span.Start, v.Annotation.Range().End)], "\r\n") {
		at.Span.End = max(at.Span.End, v.Annotation.Range().End)
	}
	return at
}

func locOf(f *resolve.Func, n syntax.Node) resolve.Loc {
	return resolve.Loc{File: f.Loc.File, Span: n.Range()}
}
