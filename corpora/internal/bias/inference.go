package bias

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// inference finds the types of symbols from the places in which the examples have
// them. A function symbol has one signature. So has a constant inside a compound,
// while one that is an argument of the atom itself has the type of each such place.
type inference struct {
	store herbrand.Store
	// signatures has, by root, a type variable for the term and then for each argument.
	signatures [][]*typeVariable
	declared   map[definite.Type]*typeVariable
	outermost  map[herbrand.Root][]definite.Type
	invented   int
}

// typeVariable is a node of a union-find forest, whose roots may be named.
type typeVariable struct {
	parent *typeVariable
	name   definite.Type
}

func (v *typeVariable) find() *typeVariable {
	for v.parent != nil {
		v = v.parent
	}
	return v
}

func unite(a, b *typeVariable) error {
	switch a, b = a.find(), b.find(); {
	case a == b:
	case b.name == "":
		b.parent = a
	case a.name == "":
		a.parent = b
	default:
		return fmt.Errorf("both %s and %s", a.name, b.name)
	}
	return nil
}

// inferTypes gives types to symbols that were declared without, in a bias whose
// predicates have them.
func (f *File) inferTypes(symbols []definite.Constructor, predicates []definite.Predicate, examples Examples) ([]definite.Constructor, error) {
	const remedy = "declare the symbols of each type, as in symbols(list, [[], [element|list]])"
	in := inference{declared: map[definite.Type]*typeVariable{}, outermost: map[herbrand.Root][]definite.Type{}}
	for atom, position := range examples {
		if at := slices.IndexFunc(predicates, func(p definite.Predicate) bool { return p.Symbol == atom.Symbol() }); at >= 0 {
			if err := in.observe(atom, predicates[at].Types); err != nil {
				return nil, position.Errorf("the examples do not settle the types of the symbols: %w; %s", err, remedy)
			}
		}
	}
	in.nameNested()
	var typed []definite.Constructor
	for _, symbol := range symbols {
		if int(in.store.RootOf(symbol.Term)) >= len(in.signatures) {
			return nil, f.Position.Errorf("no example shows the type of the symbol %s; %s", show(symbol.Term), remedy)
		}
		typed = append(typed, in.constructors(symbol.Term)...)
	}
	slices.SortFunc(typed, byTermAndType)
	return distinct(typed), nil
}

func (in *inference) signature(t *herbrand.Term) []*typeVariable {
	root := in.store.RootOf(t)
	if int(root) == len(in.signatures) {
		signature := make([]*typeVariable, 1+t.Arity())
		for i := range signature {
			signature[i] = new(typeVariable)
		}
		if t.IsCons() {
			signature[2] = signature[0]
		}
		in.signatures = append(in.signatures, signature)
	}
	return in.signatures[root]
}

func (in *inference) observe(atom *herbrand.Term, types []definite.Type) error {
	for i, arg := range atom.Args() {
		if in.declared[types[i]] == nil {
			in.declared[types[i]] = &typeVariable{name: types[i]}
		}
		own, root := in.signature(arg)[0], in.store.RootOf(arg)
		if arg.Arity() == 0 {
			if !slices.Contains(in.outermost[root], types[i]) {
				in.outermost[root] = append(in.outermost[root], types[i])
			}
		} else if err := unite(in.declared[types[i]], own); err != nil {
			return fmt.Errorf("%s would be %w", show(arg), err)
		}
		for t := range arg.Subterms() {
			for place, part := range t.Args() {
				if err := unite(in.signature(t)[1+place], in.signature(part)[0]); err != nil {
					return fmt.Errorf("%s would be %w", show(part), err)
				}
			}
		}
	}
	return nil
}

// nameNested names the types inside compounds after the places in which their
// constants also stand alone.
func (in *inference) nameNested() {
	for root, signature := range in.signatures {
		if types, v := in.outermost[herbrand.Root(root)], signature[0].find(); v.name == "" && types != nil {
			v.name = slices.Min(types)
		}
	}
}

func (in *inference) constructors(t *herbrand.Term) []definite.Constructor {
	var types []definite.Type
	for _, v := range in.signature(t) {
		if v = v.find(); v.name == "" {
			in.invented++
			v.name = definite.Type(fmt.Sprintf("'part %d'", in.invented))
		}
		types = append(types, v.name)
	}
	all := []definite.Constructor{{Term: t, Type: types[0], ArgTypes: types[1:]}}
	for _, other := range in.outermost[in.store.RootOf(t)] {
		all = append(all, definite.Constructor{Term: t, Type: other})
	}
	return all
}
