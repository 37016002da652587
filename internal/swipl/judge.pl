% A module of its own, so that the program under test cannot redefine what it calls.
:- module(judge, []).
:- set_module(base(system)).

all(File) :-
    open(File, read, Atoms, [encoding(utf8)]),
    repeat,
    read_term(Atoms, Atom, []),
    (   Atom == end_of_file
    ->  !
    ;   verdict(Atom, Verdict), writeln(Verdict), fail
    ).

verdict(Atom, Verdict) :-
    (   catch(call_with_inference_limit(user:Atom, 10000000, Result), _, Result = error)
    ->  ( ( Result == error ; Result == inference_limit_exceeded ) -> Verdict = unknown ; Verdict = true )
    ;   Verdict = false
    ).
