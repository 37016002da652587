package predictor

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thicket/thicket/thickness"
)

func verdict(label bool) thickness.Verdict {
	if label {
		return thickness.Holds
	}
	return thickness.Fails
}

// member is a program with its language. The zero member is the empty program.
type member struct {
	program  thickness.Program
	language thickness.Language
}

func newMember(framework thickness.Framework, program thickness.Program) member {
	if len(program) == 0 {
		return member{}
	}
	return member{program, framework.Language(program)}
}

// contains fails only when the context ends: a resource limit is a verdict.
func (m member) contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	if m.language == nil {
		return thickness.Fails, nil
	}
	v, err := m.language.Contains(ctx, x)
	if err != nil {
		return thickness.Unknown, context.Cause(ctx)
	}
	return v, nil
}

// listing is the whole of Z_j, least member first.
type listing []member

// list returns Z_j, which the caller knows to be small.
func list(budget *thickness.Budget, framework thickness.Framework, search thickness.Search, j int) (listing, error) {
	var members listing
	for program, err := range search.Members(budget, j) {
		if err != nil {
			return nil, err
		}
		members = append(members, newMember(framework, program))
	}
	slices.SortFunc(members, func(a, b member) int { return thickness.ByRules.Compare(a.program, b.program) })
	return members, nil
}

// ErrUndecided ends a run by halving, whose counter holds only while Z_j is known.
var ErrUndecided = errors.New("halving needs the verdict of every consistent program, and one reached a resource limit; " +
	"the least member's strategy can go on without it")

// fitting returns the members that agree with an example, or nil if there are none.
func (l listing) fitting(ctx context.Context, example thickness.Example) (listing, error) {
	kept := l[:0:0]
	for i, m := range l {
		v, err := m.contains(ctx, example.Object)
		switch {
		case v == thickness.Unknown:
			return nil, cmp.Or(err, ErrUndecided)
		case v != verdict(example.Label):
			kept = slices.Clip(kept) // l must survive an error, so later members are copied
		case len(kept) == i:
			kept = l[:i+1]
		default:
			kept = append(kept, m)
		}
	}
	if len(kept) == 0 {
		return nil, nil
	}
	return kept, nil
}

// majority returns the verdict of most members. The least member settles a tie.
func (l listing) majority(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	var votes [3]int
	for i, m := range l {
		v, err := m.contains(ctx, x)
		if v == thickness.Unknown {
			return v, err
		}
		votes[v] += 2
		if i == 0 {
			votes[v]++
		}
		if votes[v] > len(l) {
			return v, nil
		}
	}
	return thickness.Unknown, nil
}
