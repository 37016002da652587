isort([], []).
isort([H|T], S) :- isort(T, R), merge([H], R, S).
