flatten([], []).
flatten([H|T], F) :- flatten(T, G), append(H, G, F).
