leq(0, _).
leq(s(M), s(N)) :- leq(M, N).
