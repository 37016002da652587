tree_member(X, t(_, X, _)).
tree_member(X, t(L, _, _)) :- tree_member(X, L).
tree_member(X, t(_, _, R)) :- tree_member(X, R).
