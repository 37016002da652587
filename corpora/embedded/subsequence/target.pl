subsequence([], []).
subsequence([H|S], [H|L]) :- subsequence(S, L).
subsequence(S, [_|L]) :- subsequence(S, L).
