prefix([], _).
prefix([H|P], [H|L]) :- prefix(P, L).
