A+"ab"+B+A
