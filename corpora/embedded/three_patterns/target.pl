"ab"+A+"c"
A+"cc"+A
"c"+A+"ba"+B
