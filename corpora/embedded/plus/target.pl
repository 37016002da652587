plus(0, N, N).
plus(s(M), N, s(S)) :- plus(M, N, S).
