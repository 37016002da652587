% Helpers have names that start with $. '$mistyped'(What, Term) raises a type
% error, or an instantiation error if Term is a variable.

% Lists

append([], Ys, Ys).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

append(Lists, All) :- '$list'(Lists), '$append'(Lists, All).
'$append'([], []).
'$append'([List|Lists], All) :- append(List, Rest, All), '$append'(Lists, Rest).

prefix(Part, Whole) :- append(Part, _, Whole).

% Looking one cell ahead leaves no choice at the last element.
member(X, [Y|Ys]) :- '$member'(Ys, Y, X).
'$member'(_, X, X).
'$member'([Y|Ys], _, X) :- '$member'(Ys, Y, X).

memberchk(X, List) :- member(X, List), !.

select(X, [X|Xs], Xs).
select(X, [Y|Xs], [Y|Ys]) :- select(X, Xs, Ys).

selectchk(X, Xs, Ys) :- select(X, Xs, Rest), !, Ys = Rest.

select(X, [X|Xs], Y, [Y|Xs]).
select(X, [Z|Xs], Y, [Z|Ys]) :- select(X, Xs, Y, Ys).

nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Zs]) :- nextto(X, Y, Zs).

last([X|Xs], Last) :- '$last'(Xs, X, Last).
'$last'([], Last, Last).
'$last'([X|Xs], _, Last) :- '$last'(Xs, X, Last).

same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

% The last argument counts off the result, so that either list bounds the search.
reverse(Xs, Ys) :- '$reverse'(Xs, [], Ys, Ys).
'$reverse'([], Ys, Ys, []).
'$reverse'([X|Xs], Done, Ys, [_|Room]) :- '$reverse'(Xs, [X|Done], Ys, Room).

permutation(Xs, Ys) :- same_length(Xs, Ys), '$permutation'(Xs, Ys).
'$permutation'([], []).
'$permutation'(Xs, [Y|Ys]) :- select(Y, Xs, Rest), '$permutation'(Rest, Ys).

length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   nonvar(Length), \+ integer(Length) -> '$mistyped'('an integer', Length)
    ;   nonvar(Length), Length < 0 -> '$mistyped'('a natural number', Length)
    ;   Tail == [] -> Length = Known
    ;   nonvar(Tail) -> '$mistyped'('a list', List)
    ;   var(Length) -> '$lengthen'(Tail, Known, Length)
    ;   Missing is Length - Known, Missing >= 0, '$fresh'(Missing, Tail)
    ).
'$lengthen'([], Length, Length).
'$lengthen'([_|Xs], Known, Length) :- Next is Known + 1, '$lengthen'(Xs, Next, Length).
'$fresh'(0, List) :- !, List = [].
'$fresh'(Length, [_|Xs]) :- Less is Length - 1, '$fresh'(Less, Xs).

nth0(Index, List, X) :- '$nth'(0, Index, List, X, _).
nth1(Index, List, X) :- '$nth'(1, Index, List, X, _).
nth0(Index, List, X, Rest) :- '$nth'(0, Index, List, X, Rest).
nth1(Index, List, X, Rest) :- '$nth'(1, Index, List, X, Rest).
'$nth'(First, Index, List, X, Rest) :-
    (   var(Index) -> '$each_nth'(List, First, Index, X, Rest)
    ;   integer(Index), Index >= 0 -> Skip is Index - First, Skip >= 0, '$take'(Skip, List, X, Rest)
    ;   '$mistyped'('a natural number', Index)
    ).
'$each_nth'([X|Xs], Index, Index, X, Xs).
'$each_nth'([Y|Xs], Here, Index, X, [Y|Ys]) :- Next is Here + 1, '$each_nth'(Xs, Next, Index, X, Ys).
'$take'(0, List, X, Rest) :- !, List = [X|Rest].
'$take'(Skip, [Y|Xs], X, [Y|Ys]) :- Less is Skip - 1, '$take'(Less, Xs, X, Ys).

flatten(Tree, List) :- '$flatten'(Tree, Leaves, []), List = Leaves.
'$flatten'(Tree, Leaves, Rest) :-
    (   Tree == [] -> Leaves = Rest
    ;   nonvar(Tree), Tree = [Left|Right] -> '$flatten'(Left, Leaves, Middle), '$flatten'(Right, Middle, Rest)
    ;   Leaves = [Tree|Rest]
    ).

delete([], _, []).
delete([X|Xs], Unwanted, Kept) :- ( X \= Unwanted -> Kept = [X|Rest] ; Kept = Rest ), delete(Xs, Unwanted, Rest).

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).
pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

'$list'(List) :- '$skip_list'(_, List, Tail), ( Tail == [] -> true ; var(Tail) -> '$mistyped'('a list', Tail) ; '$mistyped'('a list', List) ).

% Lists as sets

subtract([], _, []).
subtract([X|Xs], Ys, Kept) :- ( memberchk(X, Ys) -> Kept = Rest ; Kept = [X|Rest] ), subtract(Xs, Ys, Rest).

intersection([], _, []).
intersection([X|Xs], Ys, Both) :- ( memberchk(X, Ys) -> Both = [X|Rest] ; Both = Rest ), intersection(Xs, Ys, Rest).

union(Xs, Ys, Either) :- subtract(Xs, Ys, Extra), append(Extra, Ys, Either).

subset([], _).
subset([X|Xs], Ys) :- memberchk(X, Ys), subset(Xs, Ys).

is_set(List) :- is_list(List), sort(List, Set), same_length(List, Set).

list_to_set(List, Set) :-
    '$list'(List),
    '$number'(List, 0, Numbered), sort(1, @<, Numbered, Firsts), sort(2, @<, Firsts, Ordered), pairs_keys(Ordered, Set).
'$number'([], _, []).
'$number'([X|Xs], Here, [X-Here|Pairs]) :- Next is Here + 1, '$number'(Xs, Next, Pairs).

list_to_ord_set(List, Set) :- sort(List, Set).
ord_union(Xs, Ys, Set) :- append(Xs, Ys, Both), sort(Both, Set).

max_member(Max, List) :- sort(0, @>=, List, [Max|_]).
min_member(Min, List) :- msort(List, [Min|_]).

% Numbers

between(Low, High, X) :-
    '$integer'(Low),
    ( ( High == inf ; High == infinite ) -> true ; '$integer'(High) ),
    (   var(X) -> Low =< High, '$between'(Low, High, X)
    ;   '$integer'(X), Low =< X, X =< High
    ).
'$between'(Low, _, Low).
'$between'(Low, High, X) :- Low < High, Next is Low + 1, '$between'(Next, High, X).

'$integer'(X) :- ( integer(X) -> true ; '$mistyped'('an integer', X) ).

numlist(Low, High, List) :- '$integer'(High), findall(X, between(Low, High, X), [First|Rest]), List = [First|Rest].

sum_list(Xs, Sum) :- '$sum'(Xs, 0, Sum).
sumlist(Xs, Sum) :- '$sum'(Xs, 0, Sum).
'$sum'([], Sum, Sum).
'$sum'([X|Xs], SoFar, Sum) :- Next is SoFar + X, '$sum'(Xs, Next, Sum).

max_list([X|Xs], Max) :- '$max'(Xs, X, Max).
'$max'([], Max, Max).
'$max'([X|Xs], SoFar, Max) :- Next is max(SoFar, X), '$max'(Xs, Next, Max).

min_list([X|Xs], Min) :- '$min'(Xs, X, Min).
'$min'([], Min, Min).
'$min'([X|Xs], SoFar, Min) :- Next is min(SoFar, X), '$min'(Xs, Next, Min).

% Terms and text

arg(Index, Term, Argument) :-
    ( var(Index), compound(Term) -> functor(Term, _, Arity), between(1, Arity, Index) ; true ),
    '$arg'(Index, Term, Argument).

subsumes_term(General, Specific) :-
    \+ \+ ( term_variables(Specific, Before), General = Specific, term_variables(Before, After), Before == After ).

char_code(Character, Code) :- atom_codes(Character, [Code]).

atom_concat(Left, Right, Whole) :-
    (   nonvar(Left), nonvar(Right) -> '$join'([Left, Right], '', Joined), '$same_text'(Whole, Joined)
    ;   atom_codes(Whole, Codes), append(LeftCodes, RightCodes, Codes),
        atom_codes(Left, LeftCodes), atom_codes(Right, RightCodes)
    ).
'$same_text'(Text, Atom) :- ( var(Text) -> Text = Atom ; '$join'([Text], '', Atom) ).

atomic_list_concat(Parts, Whole) :- atomic_list_concat(Parts, '', Whole).
atomic_list_concat(Parts, Separator, Whole) :-
    (   ( ground(Parts) ; Separator == '' ) -> '$join'(Parts, Separator, Joined), '$same_text'(Whole, Joined)
    ;   atom_codes(Separator, Gap), atom_codes(Whole, Codes), '$split'(Codes, Gap, Parts)
    ).
'$split'(Codes, Gap, [Part|Parts]) :-
    (   append(Gap, Rest, Tail), append(Start, Tail, Codes) -> atom_codes(Part, Start), '$split'(Rest, Gap, Parts)
    ;   atom_codes(Part, Codes), Parts = []
    ).

% Goals as arguments

maplist(Goal, Xs) :- '$map'(Xs, Goal).
maplist(Goal, Xs, Ys) :- '$map'(Xs, Ys, Goal).
maplist(Goal, Xs, Ys, Zs) :- '$map'(Xs, Ys, Zs, Goal).
'$map'([], _).
'$map'([X|Xs], Goal) :- call(Goal, X), '$map'(Xs, Goal).
'$map'([], [], _).
'$map'([X|Xs], [Y|Ys], Goal) :- call(Goal, X, Y), '$map'(Xs, Ys, Goal).
'$map'([], [], [], _).
'$map'([X|Xs], [Y|Ys], [Z|Zs], Goal) :- call(Goal, X, Y, Z), '$map'(Xs, Ys, Zs, Goal).

foldl(_, [], Result, Result).
foldl(Goal, [X|Xs], SoFar, Result) :- call(Goal, X, SoFar, Next), foldl(Goal, Xs, Next, Result).

partition(_, [], [], []).
partition(Goal, [X|Xs], In, Out) :-
    ( call(Goal, X) -> In = [X|Ins], Out = Outs ; In = Ins, Out = [X|Outs] ),
    partition(Goal, Xs, Ins, Outs).
include(Goal, Xs, In) :- partition(Goal, Xs, In, _).
exclude(Goal, Xs, Out) :- partition(Goal, Xs, _, Out).

% All solutions

findall(Template, Goal, List, Tail) :- findall(Template, Goal, Found), append(Found, Tail, List).

_ ^ Goal :- call(Goal).

bagof(Template, Quantified, Bag) :-
    '$unquantify'(Quantified, Goal, Template, Hidden),
    term_variables(Hidden, Bound), term_variables(Bound-Goal, All), append(Bound, Free, All), !,
    findall(Free-Template, Goal, Pairs), keysort(Pairs, Sorted), '$group'(Sorted, Free, Bag).
'$unquantify'(Quantified, Goal, SoFar, Hidden) :-
    (   nonvar(Quantified), Quantified = Variables ^ Inner -> '$unquantify'(Inner, Goal, Variables-SoFar, Hidden)
    ;   Goal = Quantified, Hidden = SoFar
    ).
'$group'([Key-X|Pairs], Free, Bag) :-
    '$same_key'(Pairs, Key, Xs, Others),
    ( Free = Key, Bag = [X|Xs] ; '$group'(Others, Free, Bag) ).
% Equal ground keys are neighbours after sorting, but variants need not be.
'$same_key'([], _, [], []).
'$same_key'([Other-X|Pairs], Key, Xs, Others) :-
    (   Other =@= Key -> Other = Key, Xs = [X|More], '$same_key'(Pairs, Key, More, Others)
    ;   ground(Key) -> Xs = [], Others = [Other-X|Pairs]
    ;   Others = [Other-X|More], '$same_key'(Pairs, Key, Xs, More)
    ).

setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

aggregate_all(What, Goal, Result) :-
    (   var(What) -> '$mistyped'('an aggregate', What)
    ;   What = count -> findall(0, Goal, Xs), length(Xs, Result)
    ;   What = sum(X) -> findall(X, Goal, Xs), sum_list(Xs, Result)
    ;   What = bag(X) -> findall(X, Goal, Result)
    ;   What = set(X) -> findall(X, Goal, Xs), sort(Xs, Result)
    ;   What = max(X) -> findall(Value, (Goal, Value is X), Xs), max_list(Xs, Result)
    ;   What = min(X) -> findall(Value, (Goal, Value is X), Xs), min_list(Xs, Result)
    ;   What = max(X, Y) -> findall(max(Value, Y), (Goal, Value is X), Xs), sort(1, @>=, Xs, [Result|_])
    ;   What = min(X, Y) -> findall(min(Value, Y), (Goal, Value is X), Xs), sort(1, @=<, Xs, [Result|_])
    ;   '$mistyped'('an aggregate', What)
    ).
