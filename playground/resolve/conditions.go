package resolve

import (
	"strconv"
	"strings"

	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

func (s *scope) define(stmt *syntax.Define) {
	v := &Var{Name: stmt.Name.Text, Loc: s.loc(stmt.Name.Span), Type: AnyObject, Reason: Undeclared, Default: stmt.Value}
	s.bind(&Symbol{Kind: SymConstant, Name: v.Name, Loc: v.Loc, Var: v, value: s.constant(stmt.Value)})
}

// declareArms declares every arm of an IF. Those that are not compiled get
// verdicts too, but bind no name outside themselves.
func (s *scope) declareArms(stmt *syntax.If) {
	s.eachArm(stmt, func(arm *scope, body []syntax.Stmt) {
		if arm.dormant {
			arm.hidden = &hiddenNames{map[string]*Symbol{}, s.hidden}
			arm.declareAhead(body)
		}
		arm.declareAll(body)
	})
}

func (s *scope) eachArm(stmt *syntax.If, visit func(*scope, []syntax.Stmt)) {
	taken, assumed, first := false, s.assumed, ""
	enter := func(label string, compiled bool, body []syntax.Stmt) {
		arm := *s
		arm.condition, arm.assumed, arm.dormant = label, assumed, s.dormant || !compiled
		if s.condition != "" {
			arm.condition = s.condition + ", " + label
		}
		visit(&arm, body)
	}
	for i, clause := range stmt.Clauses {
		text := strings.Join(strings.Fields(s.file.Text(clause.Cond.Range())), " ")
		holds := false
		if !taken {
			if c := s.constant(clause.Cond); c.known {
				holds = c.truth()
			} else {
				assumed = s.assumeCondition(text, clause.Cond.Range())
				holds = assumed.Chosen == "true"
			}
		}
		label := "ELIF " + text
		if i == 0 {
			first, label = text, "IF "+text
		}
		enter(label, holds, clause.Body)
		taken = taken || holds
	}
	if stmt.Else != nil {
		enter("ELSE of IF "+first, !taken, stmt.Else)
	}
}

func (s *scope) assumeCondition(text string, at syntax.Span) *Assumption {
	return s.module.Assume(report.Assumption{
		Key:     "if:" + text,
		Text:    "`IF " + text + "` depends on the build.",
		Place:   s.loc(at).Place(),
		Choices: []report.Choice{{ID: "true", Label: "it holds"}, {ID: "false", Label: "it does not hold"}},
		Chosen:  "true",
	})
}

// liveArms visits the arms of an ordinary if statement that survive constant
// folding, and says which is certain to run.
func (s *scope) liveArms(stmt *syntax.If, visit func(body []syntax.Stmt, certain bool)) {
	certain := true
	for _, clause := range stmt.Clauses {
		c := s.constant(clause.Cond)
		if c.known && !c.truth() {
			continue
		}
		visit(clause.Body, certain && c.known)
		if c.known {
			return
		}
		certain = false
	}
	visit(stmt.Else, certain)
}

// A constant is a number or a string that is known at compile time.
type constant struct {
	known, isText bool
	number        int64
	text          string
}

func (c constant) truth() bool { return c.number != 0 || c.text != "" }

func whole(n int64) constant { return constant{known: true, number: n} }

func boolean(b bool) constant {
	if b {
		return whole(1)
	}
	return whole(0)
}

func (s *scope) constant(e syntax.Expr) constant {
	switch e := e.(type) {
	case *syntax.Const:
		if e.Kind == syntax.True || e.Kind == syntax.False {
			return boolean(e.Kind == syntax.True)
		}
	case *syntax.Number:
		if n, err := strconv.ParseInt(e.Text, 0, 64); err == nil {
			return whole(n)
		}
	case *syntax.String:
		if e.Kind <= syntax.Unicode {
			return constant{known: true, isText: true, text: e.Value()}
		}
	case *syntax.Name, *syntax.Attribute:
		if s.cythonName(e) == "compiled" {
			return boolean(true)
		}
		if symbol := s.resolve(e); symbol != nil && symbol.Kind == SymConstant {
			return symbol.value
		}
	case *syntax.Unary:
		x := s.constant(e.X)
		if x.known && e.Op == "not" {
			return boolean(!x.truth())
		}
		return unaryConstant(e.Op, x)
	case *syntax.Binary:
		return binaryConstant(e.Op, s.constant(e.X), s.constant(e.Y))
	case *syntax.Compare:
		if len(e.Rest) == 1 {
			return compareConstants(e.Rest[0].Op, s.constant(e.X), s.constant(e.Rest[0].Y))
		}
	}
	return constant{}
}

func unaryConstant(op string, x constant) constant {
	if x.known && !x.isText {
		switch op {
		case "-":
			return whole(-x.number)
		case "+":
			return x
		case "~":
			return whole(^x.number)
		}
	}
	return constant{}
}

func binaryConstant(op string, x, y constant) constant {
	if x.known && (op == "and" || op == "or") {
		if x.truth() == (op == "or") {
			return x
		}
		return y
	}
	// Small operands keep every result inside int64.
	const limit = 1 << 31
	if !x.known || !y.known || x.isText || y.isText || max(x.number, -x.number, y.number, -y.number) > limit {
		return constant{}
	}
	switch op {
	case "+":
		return whole(x.number + y.number)
	case "-":
		return whole(x.number - y.number)
	case "*":
		return whole(x.number * y.number)
	case "|":
		return whole(x.number | y.number)
	case "&":
		return whole(x.number & y.number)
	case "<<":
		if y.number >= 0 && y.number < 32 {
			return whole(x.number << y.number)
		}
	}
	return constant{}
}

func compareConstants(op string, x, y constant) constant {
	if !x.known || !y.known || x.isText != y.isText {
		return constant{}
	}
	less := x.number < y.number || x.text < y.text
	switch op {
	case "==":
		return boolean(x == y)
	case "!=":
		return boolean(x != y)
	case "<":
		return boolean(less)
	case "<=":
		return boolean(less || x == y)
	case ">":
		return boolean(!less && x != y)
	case ">=":
		return boolean(!less)
	}
	return constant{}
}
