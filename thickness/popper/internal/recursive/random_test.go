package recursive_test

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
)

// newTinyTask draws a bias and a background, and labels atoms by a program that
// owes much to its calls of learned predicates.
func newTinyTask(random *rand.Rand, invention bool) *tinyTask {
	t := &tinyTask{vars: 3, body: 2, proof: 2 + random.IntN(2), directed: random.IntN(2) == 0, typed: random.IntN(4) == 0}
	t.recursion = !invention || random.IntN(3) == 0
	t.loose = !t.directed && random.IntN(4) == 0
	t.computed, t.once, t.needsQ = random.IntN(3) == 0, random.IntN(6) == 0, !invention && random.IntN(6) == 0
	t.listed = map[[2]*relation][]*rule{}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	t.target = &relation{name: "p", types: "a", roles: "+"}
	if random.IntN(2) == 0 {
		t.target.types, t.target.roles = "aa", pick("+-", "+-", "++")
	}
	if !invention && (t.directed || len(t.target.types) == 1) {
		t.vars, t.body = 3+random.IntN(4)/3, 2+random.IntN(2)
	}
	t.background = []*relation{
		{name: "e", types: "aa", roles: "+-"},
		{name: "q", types: "a", roles: pick("+", "+", "-")},
		{name: "r", types: "aa", roles: pick("+-", "++")},
	}[:2+random.IntN(2)]
	if t.typed && !invention {
		t.background = append(t.background[:2], &relation{name: "r", types: "ab", roles: "+-"})
		t.background[1].types = "b"
	}
	for _, r := range t.background {
		r.rank = -1
		for range 2*len(r.types) - random.IntN(2) {
			r.facts |= 1 << random.IntN(len(tuples(len(r.types), constants)))
		}
	}
	// A long path makes proofs that no clause can unfold.
	t.background[0].facts &= random.Uint64() & random.Uint64()
	for c := range constants - 1 {
		t.background[0].facts |= 1 << (c*constants + c + 1)
	}
	if invention {
		t.inventions()
	}
	t.label(random)
	return t
}

func (t *tinyTask) inventions() {
	for _, roles := range []string{"+", "++", "-", "+-", "--"} {
		if t.directed || !strings.Contains(roles, "-") {
			types := strings.Repeat("a", len(roles))
			t.invented = append(t.invented, &relation{name: "inv", types: types, roles: roles, rank: 1, offset: constants * constants})
		}
	}
}

func (t *tinyTask) label(random *rand.Rand) {
	all := uint64(1)<<len(tuples(len(t.target.types), constants)) - 1
	rules := t.rules(t.target, nil)
	if t.invented != nil {
		invented := t.invented[random.IntN(len(t.invented))]
		rules = append(t.rules(t.target, invented), t.rules(invented, invented)...)
	}
	model := random.Uint64() & all
	for try, most := 0, 0; try < 100 && len(rules) > 0; try++ {
		var program, flat []*rule
		for range 2 + random.IntN(2) {
			r := rules[random.IntN(len(rules))]
			program = append(program, r)
			if !slices.ContainsFunc(r.body, func(a atom) bool { return a.rank >= 0 }) {
				flat = append(flat, r)
			}
		}
		whole := leastModel(program) & all
		if worth := min(bits.OnesCount64(whole&^leastModel(flat)), 2*bits.OnesCount64(all&^whole)); worth > most {
			model, most = whole, worth
		}
	}
	shown := random.Uint64() | random.Uint64() | random.Uint64()
	if random.IntN(10) == 0 {
		shown &= model
	}
	t.positives, t.negatives = cmp.Or(model&shown, 1), all&^model&shown
	t.negatives &^= t.positives
}

// files returns bias.pl, bk.pl and exs.pl.
func (t *tinyTask) files(random *rand.Rand) (bias, background, examples string) {
	bias = fmt.Sprintf("max_vars(%d). max_body(%d). max_clauses(%d). head_pred(p,%d).\n", t.vars, t.body, t.proof, len(t.target.types))
	for text, on := range map[string]bool{
		"enable_recursion.": t.recursion, "enable_pi.": t.invented != nil, "non_datalog.": t.loose,
		":- not body_literal(_,q,_,_).": t.needsQ,
		"only_once(e). :- only_once(P), clause(C), #count{Vars : body_literal(C,P,A,Vars)} > 1.": t.once,
	} {
		if on {
			bias += text + "\n"
		}
	}
	if t.computed {
		background = "q(X) :- q(X).\n"
	}
	for _, r := range append([]*relation{t.target}, t.background...) {
		if r.rank < 0 {
			bias += fmt.Sprintf("body_pred(%s,%d).\n", r.name, len(r.types))
			background += strings.Join(r.atoms(r.facts, "%s.\n"), "")
		}
		if t.typed {
			bias += fmt.Sprintf("type(%s,(%s,)).\n", r.name, strings.Join(strings.Split(r.types, ""), ","))
		}
		if t.directed {
			bias += fmt.Sprintf("direction(%s,(%s)).\n", r.name, strings.NewReplacer("+", "in,", "-", "out,").Replace(r.roles))
		}
	}
	lines := append(t.target.atoms(t.positives, "pos(%s).\n"), t.target.atoms(t.negatives, "neg(%s).\n")...)
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return bias, background, strings.Join(lines, "")
}

func (r *relation) atoms(chosen uint64, format string) (lines []string) {
	for n, tuple := range tuples(len(r.types), constants) {
		if chosen>>n&1 != 0 {
			args := make([]string, len(tuple))
			for i, c := range tuple {
				args[i] = fmt.Sprint("c", c)
			}
			lines = append(lines, fmt.Sprintf(format, r.name+"("+strings.Join(args, ",")+")"))
		}
	}
	return lines
}
