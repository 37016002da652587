permutation([], []).
permutation([H|T], P) :- permutation(T, Q), interleave([H], Q, P).
