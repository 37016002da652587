// Package herbrand holds the terms and clauses that the rest of Thicket is
// written in.
//
// A [Term] never changes once made, so terms share their subterms and may be
// used from any number of goroutines. Size, hash and groundness are cached, and
// hashes do not depend on the process: equal input takes equal steps.
//
// As in logic, an atom is a predicate applied to terms. What Prolog calls an
// atom, such as foo or [], is a name here.
package herbrand
