package herbrand

// Abridge returns t if it has at most about the given number of symbols, and
// otherwise the start of each argument, with the name ... for what is left out.
// It takes time for what it keeps, however large t is.
func (t *Term) Abridge(symbols int) *Term {
	if t.Size() <= symbols || len(t.args) == 0 {
		return t
	}
	if t.IsCons() {
		return t.start(&symbols)
	}
	args := make([]*Term, len(t.args))
	for i, arg := range t.args {
		share := symbols / len(args)
		args[i] = arg.start(&share)
	}
	return Apply(t.symbol, args...)
}

// start keeps as many of the first symbols of t as are left, and counts them off.
func (t *Term) start(left *int) *Term {
	if t.Size() <= *left || len(t.args) == 0 {
		*left -= t.Size()
		return t
	}
	if *left--; *left < 0 {
		return Name("...")
	}
	args := make([]*Term, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.start(left)
	}
	return Apply(t.symbol, args...)
}
