% Each goal in a try/1 must have the answers, or the kind of error, that it has in SWI-Prolog.
:- use_module(library(clpfd)).

age(ann, 7). age(bob, 9). age(cy, 7). age(bob, 9).
likes(ann, _). likes(bob, tea). likes(cy, _).
double(X, Y) :- Y is 2 * X.
add(X, Y, Z) :- Z is X + Y.
small(X) :- X < 3.
nat(0). nat(s(X)) :- nat(X).
count(0). count(N) :- count(M), N is M + 1.
parent(a, b). parent(a, c). parent(b, d). parent(c, d). parent(d, e).
above(X, Y) :- parent(X, Y).
above(X, Y) :- parent(X, Z), above(Z, Y).

try([f(X, b) = f(a, Y), f(X, X) = f(a, b), a \= b, X \= a, f(X, X) \= f(a, b), 1 = 1.0, "a" = a, true, fail, false,
     unify_with_occurs_check(X, f(X)), dif(a, b), dif(a, a), dif(f(X), g(Y)), dif(X, X)]).
try([X == X, X == Y, f(X) \== f(Y), 1 == 1.0, 1 @< a, 1.0 @< 1, a @< f(a), f(b) @> g, g(a) @>= f(a, a), X @=< 0,
     compare(O, 1, 2), compare(O, b, a), compare(=, f(X), f(X)), f(X, Y) =@= f(Y, X), f(X, X) \=@= f(X, Y),
     subsumes_term(f(X), f(a)), subsumes_term(f(a), f(X)), subsumes_term(f(X, X), f(Y, Z))]).
try([(member(X, [_, a, [], 1, 1.5, "s", f(_), [a], [a|_], 100000000000000000000]),
      member(T, [var, nonvar, atom, number, integer, float, string, atomic, compound, callable, ground, is_list]), call(T, X))]).
try([X is 7 / 2, X is 6 / 2, X is -7 / 2.0, X is 1 / 0, X is 1 / 0.0, X is 2 ** 10, X is 2 ** -1, X is 2 ^ 100, X is 2 ^ -1, X is -1 ^ -3,
     X is 0 ^ 0, X is 2.0 ** 3, X is 4 ** 0.5, X is min(1, 2.0), X is max(1, 2.0), X is sqrt(16), X is sqrt(-1), X is log(0), X is log(e),
     X is exp(0), X is exp(1000), X is sin(0), X is cos(0), X is atan2(0, 1), X is pi, X is float(3),
     X is integer(2.5), X is integer(1.0e20), X is msb(1000), X is float_integer_part(-2.5), X is float_fractional_part(2.5),
     X is max(1, 1.0), X is 1.0e308 * 10, X is [3], X is [a], X is "a", X is [], X is [1, 2], X is foo, X is foo(1), X is Y + 1, 3 is 1 + 2, 3.0 is 1 + 2,
     1 < 2.0, 2 =< 2, 1 =:= 1.0, 1 =\= 1, 3 >= a, X > 1, 10 ^ 30 > 1.0e10, 1 < inf]).
try([succ(3, X), succ(X, 4), succ(X, 0), succ(X, Y), succ(a, X), succ(-1, X), succ([1], 2), succ(9223372036854775807, X), succ(1, 3),
     plus(1, 2, X), plus(1, X, 3), plus(X, 2, 3), plus(X, Y, 3), plus(a, 1, X),
     between(1, 4, X), between(3, 1, X), between(1, 4, 4), between(1, inf, 7), between(1, X, 2), between(1, 3, a), once(between(1, inf, X)),
     numlist(1, 4, X), numlist(2, 1, X), sum_list([1, 2.5], X), sumlist([], X), max_list([1, 5, 2], X), min_list([4, 2], X), max_list([], X)]).
try([X #= 1 + 2, 3 #= X + 1, 3 #= 10 - X, 12 #= 3 * X, 13 #= 3 * X, X - 1 #= 4, -X #= 4, 2 #= 1 + 1, 1 #< 2, 2 #> 2, 2 #>= 2, 3 #=< 2, 1 #\= 2,
     X #= a, X #= 1.5, 1 #< [2, 3]]).
try([functor(f(a, b), N, A), functor(a, N, A), functor(X, f, 2), functor(X, 1, 0), functor(X, N, 2), functor([a], N, A),
     arg(1, f(a, b), X), arg(N, f(a, b), X), arg(3, f(a, b), X), arg(1, a, X), arg(1, T, X), f(a, X) =.. L, T =.. [g, X, 1], T =.. [7],
     T =.. L, T =.. [f(a), 1], copy_term(f(X, Y, X), C), term_variables(f(X, g(Y, X)), Vs)]).
try([atom_codes(abc, X), atom_codes(X, [0'a]), atom_codes(12, X), atom_chars(X, ['1', '2']), atom_chars(été, X), atom_chars(X, Y),
     atom_chars(X, [f(a)]), char_code(a, X), char_code(X, 98), number_codes(X, [0'1, 0'2]), number_chars(X, ['1', '.', '5']),
     name(X, [0'4, 0'2]), name(X, [0'a]), name(ab, X), atom_number('12', X), atom_number(a, X), atom_length(été, X), atom_length(X, Y),
     atom_string(a, X), string_chars(X, [a]), string_codes("ab", X), string_length("ab", X),
     atom_concat(a, 1, X), atom_concat(X, Y, ab), atom_concat(a, X, ab), atom_concat(X, Y, Z),
     atomic_list_concat([a, 1], X), atomic_list_concat([a, b], '-', X), atomic_list_concat(X, ', ', 'a, b, c'), atomic_list_concat([X], Y)]).
try([append(X, Y, [1, 2]), append([[1], [], [2]], X), append(X, [a]), prefix(X, [1, 2]), member(X, [a, b, a]), memberchk(f(X), [g, f(1), f(2)]),
     select(X, [a, b], R), select(x, L, [a]), selectchk(a, [b, a, a], R), select(a, [a, b, a], x, L), nextto(X, Y, [1, 2, 3]),
     last([1, 2], X), last([], X), last(6, X), reverse([1, 2, 3], X), reverse(X, [1, 2]), permutation([1, 2, 3], X), permutation(X, [1, 2]),
     same_length([a], X), length([a, b], X), length(X, 2), length([a|X], 3), length([a, b|X], 1), length(a, X), length([a], a), length(X, -1),
     once((length(X, N), N > 1)), nth0(1, [a, b], X), nth1(1, [a, b], X), nth1(0, [a], X), nth0(N, [a, b], X), nth1(N, [a, b], X, R), nth0(a, [a], X),
     flatten([a, [b, [], [X, c]], d], L), flatten(a, L), delete([a, f(1), a], a, X), delete([f(1), g], f(_), X),
     pairs_keys_values(P, [a], [1]), pairs_keys([a-1], X), pairs_values([a-1], X)]).
try([subtract([1, 2, 3], [2], X), intersection([1, 2, 3], [3, 1], X), union([1, 2], [2, 3], X), subset([1], [2, 1]), is_set([1, 2]), is_set([1, 1]),
     list_to_set([b, a, b, X, Y, X], S), list_to_ord_set([b, a], X), ord_union([a, c], [b], X), max_member(X, [1, a, 2]), min_member(X, [b, a]),
     sort([c, 1, a, f(x), 1.0, c], X), msort([b, a, b], X), keysort([b-1, a-2, b-0], X), keysort([a], X), sort(a, X), sort([a|_], X),
     sort(0, @>=, [1, 3, 1], X), sort(1, @>, [f(1, a), f(2, b), f(1, c)], X), sort(0, up, [1], X)]).
try([maplist(small, [1, 2]), maplist(double, [1, 2], X), maplist(add, [1], [2], X), maplist(=(z), [X, Y]), foldl(add, [1, 2], 0, X),
     include(small, [1, 5], X), exclude(small, [1, 5], X), partition(small, [1, 5], X, Y), call(add(1), 2, X), call(X), call(1), call(nothing, 1),
     call(',', member(X, [1, 2]), !), (G = member(X, [1, 2]), G), not(fail), maplist(nothing, [1])]).
try([findall(X-Y, member(X, [1, 2]), L), findall(X, member(X, [1]), L, T), bagof(N, age(N, A), L), bagof(N, A^age(N, A), L), bagof(N, age(N, 1), L),
     setof(A-N, age(N, A), L), setof(N, age(N, A), L), setof(A-Ns, setof(N, age(N, A), Ns), L), bagof(N, likes(N, X), L),
     aggregate_all(count, age(_, _), C), aggregate_all(sum(A), age(_, A), S), aggregate_all(max(A), age(_, A), M), aggregate_all(min(A), fail, M),
     aggregate_all(max(A, N), age(N, A), M), aggregate_all(min(A, N), age(N, A), M), aggregate_all(bag(N), age(N, _), B),
     aggregate_all(set(N), age(N, _), S), forall(age(_, A), A > 5)]).

% Pure recursion keeps Prolog's order, repeats and laziness where they can be seen.
try([above(a, X), above(X, e), once(above(a, X)), once((nat(X), X = s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(s(_)))))))))))))))))))))),
     once((count(N), N > 100))]).

% Tests at the start of a body are tried ahead of time.
one(1).
kind(_, first).
kind([X|_], head) :- one(X).
kind(f(_, X), second) :- X =< 0.5.
kind(X, whole) :- one(X).
kind(g(X, Y), pair) :- X < Y.
try([kind(1, K), kind(2, K), kind([1], K), kind([2], K), kind([_], K), kind(f(1, 0), K), kind(f(0, 1), K), kind(f(0, a), K),
     kind(f(0, 1 - 1), K), kind(g(1, 2), K), kind(g(2, 1), K), kind(g(1, _), K), kind(h(1), K)]).
