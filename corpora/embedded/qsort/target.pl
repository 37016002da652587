qsort([], []).
qsort([H|T], S) :- partition(T, H, L, G), qsort(L, A), qsort(G, B), append(A, [H|B], S).
