package thickness

import (
	"fmt"

	"github.com/thicket/thicket/herbrand"
)

// Example is an object with its label: true if it is in the target language.
type Example struct {
	Object Object
	Label  bool
}

// String returns pos(Object) or neg(Object).
func (e Example) String() string {
	if e.Label {
		return fmt.Sprintf("pos(%v)", e.Object)
	}
	return fmt.Sprintf("neg(%v)", e.Object)
}

// Sample holds the distinct examples seen so far, Pos and Neg, in their order of
// arrival. It only grows. The zero value is empty and ready.
type Sample struct {
	store     herbrand.Store
	ids       []herbrand.ID
	labels    []bool
	places    []int32 // by ID: the example's place plus 1, or 0
	positives int
}

// ContradictionError reports an object that has been given both labels.
type ContradictionError struct {
	Object Object
	// Place is where the sample has the object, with the other label.
	Place int
}

func (e *ContradictionError) Error() string {
	return fmt.Sprintf("%v is labelled both positive and negative", e.Object)
}

// NewSample returns a sample of the given examples.
func NewSample(examples ...Example) (*Sample, error) {
	s := new(Sample)
	for _, example := range examples {
		if _, err := s.Add(example); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Add appends an example and reports whether it is new. An object that is there
// with the other label gives a [*ContradictionError] and changes nothing.
func (s *Sample) Add(example Example) (bool, error) {
	id := s.store.Add(example.Object)
	if place, ok := s.Find(id); ok {
		if s.labels[place] != example.Label {
			return false, &ContradictionError{example.Object, place}
		}
		return false, nil
	}
	for len(s.places) <= int(id) {
		s.places = append(s.places, 0)
	}
	s.ids = append(s.ids, id)
	s.labels = append(s.labels, example.Label)
	s.places[id] = int32(len(s.ids))
	if example.Label {
		s.positives++
	}
	return true, nil
}

// Part returns a new sample of the examples at some places.
func (s *Sample) Part(places []int) *Sample {
	part := new(Sample)
	for _, place := range places {
		_, _ = part.Add(s.At(place)) // part of a sample has no contradiction
	}
	return part
}

// Len returns the number of examples. Their places count from 0.
func (s *Sample) Len() int { return len(s.ids) }

// Positives returns the number of positive examples.
func (s *Sample) Positives() int { return s.positives }

// Label returns the label of the example at a place.
func (s *Sample) Label(place int) bool { return s.labels[place] }

// At returns the example at a place. It builds the term; [Sample.ID] is cheaper.
func (s *Sample) At(place int) Example {
	return Example{s.store.Term(s.ids[place]), s.labels[place]}
}

// Store returns the store that holds the objects. A search may add terms to it.
func (s *Sample) Store() *herbrand.Store { return &s.store }

// ID returns the object at a place, as a term of the store.
func (s *Sample) ID(place int) herbrand.ID { return s.ids[place] }

// Find returns the place of a term of the store, if it is an example.
func (s *Sample) Find(id herbrand.ID) (place int, ok bool) {
	if int(id) >= len(s.places) {
		return 0, false
	}
	return int(s.places[id]) - 1, s.places[id] != 0
}
