// Package eval decides what follows from a logic program.
//
// For definite clauses a verdict is that of the least Herbrand model, whatever
// the order of clauses: left recursion, cycles and ambiguous recursion need no
// declaration, and unification has the occurs check. Cuts, conditions and
// all-solutions calls see the answers that Prolog would give them. A query that
// passes its [Limits] is unknown, never false, and equal queries take equal
// steps. No goal has a side effect.
//
// A query first runs as Prolog would run it, under watch. If it loops or starts
// to repeat work, it runs again with its recursive predicates tabled (SLG
// resolution with local scheduling; Chen and Warren, 1996). Terms are never
// copied to be called: a clause's terms are shared among its uses, as in Boyer
// and Moore's structure sharing.
package eval
