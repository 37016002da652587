even(0).
even(s(s(N))) :- even(N).
