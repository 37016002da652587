reverse([], []).
reverse([H|T], R) :- reverse(T, S), append(S, [H], R).
