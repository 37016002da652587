package corpora

import (
	"path/filepath"
	"slices"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

// TestSet holds examples on which to score a program.
type TestSet struct {
	Examples []Example
	// Framework gives a program's language over the test's background.
	Framework thickness.Framework
}

// ReadTest reads a file of pos(...) and neg(...), or Aleph's pair of files ending
// in .f and .n. The former may have clauses of its own, as Popper's test.pl does.
// Those describe the test's own objects under names that the training examples use
// too, so they replace the background's clauses for the same predicates.
func (t *Task) ReadTest(name string) (*TestSet, error) {
	var own []herbrand.Clause
	file := exampleFile{syntax: t.syntax(), other: func(s parser.Sentence) error {
		clause, err := s.Clause()
		if err != nil || t.frame == nil || !t.mayDefine(clause.Head) {
			return notAnExample(s)
		}
		own = append(own, clause)
		return nil
	}}
	if err := file.readAny(filepath.ToSlash(name)); err != nil {
		return nil, err
	}
	if len(file.examples) == 0 {
		return nil, herbrand.Position{File: name}.Errorf("there are no examples")
	}
	test := &TestSet{file.examples, t.Framework}
	if own != nil {
		var err error
		if test.Framework, err = t.frame(replace(t.Background, own)); err != nil {
			return nil, err
		}
	}
	return test, checkObjects(test.Framework, test.Examples)
}

// mayDefine rules out the clauses that are more likely a slip in an example.
func (t *Task) mayDefine(head *herbrand.Term) bool {
	isObject := func(x *herbrand.Term) bool { return x.Ground() && t.Framework.Check(x) == nil }
	return !isObject(head) && !slices.ContainsFunc(head.Args(), isObject) && !head.Is(":-", 1) && !head.Is("pos", 1) && !head.Is("neg", 1)
}

// replace returns the background with other clauses for the predicates that own defines.
func replace(background, own []herbrand.Clause) []herbrand.Clause {
	defined := map[herbrand.Symbol]bool{}
	for _, clause := range own {
		defined[clause.Head.Symbol()] = true
	}
	kept := slices.DeleteFunc(slices.Clone(background), func(c herbrand.Clause) bool { return defined[c.Head.Symbol()] })
	return append(kept, own...)
}

// readAny reads a file on disk in the format that its name suggests.
func (e *exampleFile) readAny(name string) error {
	if stem, ok := alephStem(name); ok && consult.Exists(consult.Disk{}, name) {
		return e.readPair(stem)
	}
	return e.read(consult.Disk{}, name)
}
