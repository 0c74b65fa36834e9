package boundary

import (
	"math"
	"testing"
)

func TestRepr(t *testing.T) {
	options := NewItems(DictType, NewItems(TupleType, True))
	options.Keys = []*Value{NewStr("a")}
	for want, v := range map[string]*Value{
		"1.0":                NewFloat(1),
		"-0.0":               NewFloat(math.Copysign(0, -1)),
		"0.0001":             NewFloat(1e-4),
		"1e-05":              NewFloat(1e-5),
		"1000000000000000.0": NewFloat(1e15),
		"1e+16":              NewFloat(1e16),
		"-inf":               NewFloat(math.Inf(-1)),
		"(1-2.5j)":           NewComplex(1, -2.5),
		`"it's"`:             NewStr("it's"),
		`'\'"\\\n'`:          NewStr("'\"\\\n"),
		`'é\xa0\u200b😀'`:     NewStr("é\u00a0\u200b😀"),
		`b'\x00\xc3\xa9'`:    NewText(BytesType, "\x00é"),
		"{'a': (True,)}":     options,
	} {
		if got, ok := v.Repr(); got != want || !ok {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAListThatHoldsItselfHasNoRepr(t *testing.T) {
	list := New(ListType)
	list.Items = []*Value{list, list}
	if got := list.Brief(); got != "a `list`" {
		t.Errorf("got %s", got)
	}
}
