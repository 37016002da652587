% What a constraint may ask about a program, beyond the facts that describe it:
% head_literal/4, body_literal/4, var_pos/3 and declared_type/4.

clause(C) :- head_literal(C,_,_,_).
literal(C,P,Vars) :- head_literal(C,P,_,Vars).
literal(C,P,Vars) :- body_literal(C,P,_,Vars).

vars(A,Vars) :- head_literal(_,_,A,Vars).
vars(A,Vars) :- body_literal(_,_,A,Vars).
head_vars(A,Vars) :- head_literal(_,_,A,Vars).
var_member(V,Vars) :- var_pos(V,Vars,_).

head_var(C,V) :- head_literal(C,_,_,Vars), var_pos(V,Vars,_).
body_var(C,V) :- body_literal(C,_,_,Vars), var_pos(V,Vars,_).
clause_var(C,V) :- head_var(C,V).
clause_var(C,V) :- body_var(C,V).
var(0..N-1) :- max_vars(N).
singleton(V) :- body_var(C,V), not head_var(C,V), #count{P,Vars : body_literal(C,P,_,Vars), var_pos(V,Vars,_)} = 1.

var_type(C,V,T) :- head_literal(C,P,A,Vars), var_pos(V,Vars,I), declared_type(P,A,I,T).
var_type(C,V,T) :- body_literal(C,P,A,Vars), var_pos(V,Vars,I), declared_type(P,A,I,T).
pred_arg_type(P,I,T) :- declared_type(P,_,I,T).

body_size(C,N) :- clause(C), N = #count{P,Vars : body_literal(C,P,_,Vars)}.
size(N) :- N = #sum{K+1,C : body_size(C,K)}.
num_clauses(P,N) :- head_literal(_,P,_,_), N = #count{C : head_literal(C,P,_,_)}.

recursive_clause(C,P,A) :- head_literal(C,P,A,_), body_literal(C,P,A,_).
base_clause(C,P,A) :- head_literal(C,P,A,_), not body_literal(C,P,A,_).
recursive :- recursive_clause(_,_,_).
num_recursive(P,N) :- head_literal(_,P,_,_), N = #count{C : recursive_clause(C,P,_)}.
invented(P,A) :- head_literal(_,P,A,_), not head_pred(P,A).

% Popper's hook for ruling literals out, in its two forms.
:- body_literal(_,P,_,Vars), bad_body(P,Vars).
:- body_literal(_,P,A,Vars), bad_body(P,A,Vars).
