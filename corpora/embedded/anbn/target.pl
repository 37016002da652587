p("ab").
p("a"+A+"b") :- p(A).
