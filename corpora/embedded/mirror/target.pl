mirror(nil, nil).
mirror(t(L, X, R), t(S, X, M)) :- mirror(L, M), mirror(R, S).
