package herbrand

import "fmt"

// Priorities that the syntax itself fixes.
const (
	// MaxPriority is that of a whole clause, and of any term in brackets.
	MaxPriority = 1200
	// ArgumentPriority is the highest that binds more tightly than a comma.
	ArgumentPriority = 999
)

// Fixity says where an operator stands.
type Fixity uint8

// The three fixities. One name may be an operator of each.
const (
	Prefix Fixity = iota
	Infix
	Postfix
)

// Operator is a declaration op(Priority, Type, Name). Priority 0 means that the
// name is not an operator.
type Operator struct {
	Priority int
	// Type is fy, fx, xfx, xfy, yfx, xf or yf.
	Type string
	Name string
}

// String returns the declaration as a goal.
func (o Operator) String() string {
	return Compound("op", Int(int64(o.Priority)), Name(o.Type), Name(o.Name)).String()
}

// Left returns the highest priority that the left operand may have.
func (o Operator) Left() int { return o.operand(o.Type[0]) }

// Right returns the highest priority that the right operand may have.
func (o Operator) Right() int { return o.operand(o.Type[len(o.Type)-1]) }

func (o Operator) operand(letter byte) int {
	if letter == 'y' {
		return o.Priority
	}
	return o.Priority - 1
}

// Operators is a table of operators. The zero value holds those of SWI-Prolog.
type Operators struct{ declared map[operatorKey]Operator }

type operatorKey struct {
	fixity Fixity
	name   string
}

// Declare adds, changes or, with priority 0, removes an operator.
func (t *Operators) Declare(o Operator) error {
	key := operatorKey{name: o.Name}
	switch o.Type {
	case "fy", "fx":
		key.fixity = Prefix
	case "xfx", "xfy", "yfx":
		key.fixity = Infix
	case "xf", "yf":
		key.fixity = Postfix
	default:
		return fmt.Errorf("%v is not a type of operator; use fy, fx, xfx, xfy, yfx, xf or yf", Name(o.Type))
	}
	if o.Priority < 0 || o.Priority > MaxPriority {
		return fmt.Errorf("the priority of an operator is from 0 to %d, not %d", MaxPriority, o.Priority)
	}
	if o.Name == "," || o.Name == "|" || o.Name == "[]" || o.Name == "{}" {
		return fmt.Errorf("%v cannot be declared as an operator", Name(o.Name))
	}
	if t.declared == nil {
		t.declared = map[operatorKey]Operator{}
	}
	t.declared[key] = o
	return nil
}

// Find returns the operator of the given fixity and name, if there is one.
func (t *Operators) Find(fixity Fixity, name string) (Operator, bool) {
	o, ok := t.declared[operatorKey{fixity, name}]
	if !ok {
		o = standardOperator(fixity, name)
	}
	return o, o.Priority > 0
}

func standardOperator(fixity Fixity, name string) Operator {
	o := Operator{Name: name}
	switch fixity {
	case Prefix:
		o.Priority, o.Type = standardPrefix(name)
	case Infix:
		o.Priority, o.Type = standardInfix(name)
	case Postfix:
	}
	return o
}

func standardPrefix(name string) (int, string) {
	switch name {
	case ":-", "?-":
		return 1200, "fx"
	case "discontiguous", "dynamic", "initialization", "meta_predicate", "module_transparent", "multifile",
		"public", "table", "thread_initialization", "thread_local", "volatile":
		return 1150, "fx"
	case `\+`:
		return 900, "fy"
	case "+", "-", `\`:
		return 200, "fy"
	case "$":
		return 1, "fx"
	}
	return 0, ""
}

func standardInfix(name string) (int, string) {
	switch name {
	case ":-", "-->", "=>":
		return 1200, "xfx"
	case "|":
		return 1105, "xfy"
	case ";":
		return 1100, "xfy"
	case "->", "*->":
		return 1050, "xfy"
	case ",":
		return 1000, "xfy"
	case ":=":
		return 800, "xfx"
	case "=", `\=`, "==", `\==`, "=@=", `\=@=`, "=..", "is", "as", "<", ">", "=<", ">=", "=:=", `=\=`,
		"@<", "@>", "@=<", "@>=", ":<", ">:<":
		return 700, "xfx"
	case ":":
		return 600, "xfy"
	case "+", "-", `/\`, `\/`:
		return 500, "yfx"
	case "*", "/", "//", "<<", ">>", "div", "mod", "rdiv", "rem", "xor":
		return 400, "yfx"
	case "**":
		return 200, "xfx"
	case "^":
		return 200, "xfy"
	}
	return 0, ""
}
