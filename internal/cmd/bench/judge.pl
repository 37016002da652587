% swipl judge.pl -- plain|tabled BACKGROUND EXAMPLES PROGRAM
% Prints "score LITERALS RIGHT WRONG UNDECIDED".

:- module(judge, []).
:- initialization(judge, main).

judge :-
    current_prolog_flag(argv, [How, Background, Examples, Program]),
    style_check(-discontiguous),
    style_check(-singleton),
    ( exists_file(Background) -> load_files(user:Background, []) ; true ),
    dynamic([examples:pos/1, examples:neg/1]),
    load_files(examples:Examples, []),
    read_file_to_terms(Program, Clauses, []),
    forall(distinct(Name/Arity, defines(Clauses, Name, Arity)), declare(How, Name, Arity)),
    forall(member(Clause, Clauses), assertz(user:Clause)),
    foldl(add_literals, Clauses, 0, Literals),
    findall(Mark, mark(Mark), Marks),
    maplist(count(Marks), [right, wrong, undecided], Counts),
    format("~nscore ~d ~d ~d ~d~n", [Literals|Counts]).

defines(Clauses, Name, Arity) :-
    member(Clause, Clauses),
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    functor(Head, Name, Arity).

% As in Popper, the program replaces the background's clauses for its predicates.
declare(How, Name, Arity) :-
    dynamic(user:Name/Arity),
    functor(Head, Name, Arity),
    retractall(user:Head),
    ( How == tabled -> table(user:Name/Arity) ; true ).

add_literals((_ :- Body), Before, After) :- !,
    comma_list(Body, Atoms),
    length(Atoms, Length),
    After is Before + 1 + Length.
add_literals(_, Before, After) :- After is Before + 1.

mark(Mark) :-
    ( examples:pos(Atom), Label = true ; examples:neg(Atom), Label = false ),
    verdict(Atom, Verdict),
    ( Verdict == unknown -> Mark = undecided ; Verdict == Label -> Mark = right ; Mark = wrong ).

% An error or a million inferences leave an example undecided.
verdict(Atom, Verdict) :-
    (   catch(call_with_inference_limit(user:Atom, 1000000, Result), _, Result = inference_limit_exceeded)
    ->  ( Result == inference_limit_exceeded -> Verdict = unknown ; Verdict = true )
    ;   Verdict = false
    ).

count(Marks, Mark, Count) :- aggregate_all(count, member(Mark, Marks), Count).
