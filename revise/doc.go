// Package revise turns a formula that is nearly right into one that is exactly
// right, by asking a [Teacher] membership and equivalence queries.
//
// If the teacher's target is in the [Class] of the initial formula and e edits
// away from it, [Revise] finds it within [Problem.Bound] queries: in proportion to
// e, and to the logarithm of the number of variables. Every hypothesis is in the
// class too. With any other teacher the run still ends, and no formula is
// returned unless the teacher accepted it and it agrees with every answer given.
//
// The source is Goldsmith, Sloan, Szörényi and Turán, "Improved Algorithms for
// Theory Revision with Queries". docs/revision.md lists the departures from it,
// and says what is argued and what is only tested. In comments, as there, φ is the
// initial formula, m its number of terms and L = max(1, ⌈log₂ n⌉) for n variables.
package revise
