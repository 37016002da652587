x1 & x2
x2 & x3 & x7
x4 & x5 & x6
