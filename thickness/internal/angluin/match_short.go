package angluin

import "math/bits"

// maxShort is the longest word whose places, its end included, fit in a uint64.
const maxShort = 63

// A Word is a string of letters, ready to be matched many times.
type Word struct {
	Letters []Symbol
	masks   *masks // nil if the word is longer than maxShort
}

// masks hold sets of places in a short word, a bit for each.
type masks struct {
	of   []uint64 // by symbol of the alphabet: where it occurs
	same []uint64 // by place: where the letter at that place occurs
}

// Word prepares letters for matching against patterns over the alphabet.
func (a *Alphabet) Word(letters []Symbol) Word {
	if len(letters) > maxShort {
		return Word{Letters: letters}
	}
	m := &masks{make([]uint64, 1+len(a.letters)), make([]uint64, len(letters))}
	for i, letter := range letters {
		if int(letter) < len(m.of) {
			m.of[letter] |= 1 << i
		}
	}
	for i, letter := range letters {
		if int(letter) < len(m.of) {
			m.same[i] = m.of[letter]
			continue
		}
		for k, other := range letters {
			if other == letter {
				m.same[i] |= 1 << k
			}
		}
	}
	return Word{letters, m}
}

// matchShort follows all places in the word at once, and tries each value of a
// repeated variable once however often it occurs. The searches spend their time
// here, and it is several times faster than backtracking.
func (m *Matcher) matchShort(w Word) bool {
	m.work++
	m.masks = w.masks
	reach := uint64(1) << len(w.Letters)
	for i := len(m.steps) - 1; i >= 0; i-- {
		s := &m.steps[i]
		s.reach = reach
		if s.symbol.IsVariable() {
			reach = 1<<(bits.Len64(reach)-1) - 1
		} else {
			reach = reach >> 1 & w.masks.of[s.symbol]
		}
		if reach == 0 {
			return false
		}
	}
	return reach&1 != 0 && m.fromPlaces(0, 1, len(w.Letters)-len(m.steps))
}

// fromPlaces is like from, for a set of places. Gaps do not use up the slack.
func (m *Matcher) fromPlaces(i int, places uint64, slack int) bool {
	m.work++
	for ; i < len(m.steps) && places != 0; i++ {
		s := &m.steps[i]
		switch {
		case !s.symbol.IsVariable():
			places = places & m.masks.of[s.symbol] << 1
		case s.gap:
			places = -(places & -places << 1)
		case s.uses == 0:
			first := &m.steps[s.symbol.Position()]
			places = places & first.occurs << first.length
		default:
			return m.lengthen(i, places, ^uint64(0), 0, slack+s.uses)
		}
		places &= s.reach
	}
	return places != 0
}

// lengthen tries each longer value for the variable at step i. So far it has n
// letters, which stand at the places starts, and again at the places occurs.
func (m *Matcher) lengthen(i int, starts, occurs uint64, n, slack int) bool {
	s := &m.steps[i]
	if slack -= s.uses; slack < 0 {
		return false
	}
	for starts &= (1<<(bits.Len64(s.reach)-1) - 1) >> n; starts != 0; {
		same := m.masks.same[bits.TrailingZeros64(starts)+n] >> n
		these, longer := starts&same, occurs&same
		starts &^= same
		m.work++
		// The later occurrences begin after the first has ended.
		if longer &= -(these & -these << (n + 1)); bits.OnesCount64(longer) < s.uses-1 {
			continue
		}
		s.occurs, s.length = longer, n+1
		ends := these << (n + 1) & s.reach
		if ends != 0 && longer<<(n+1)&m.steps[s.last].reach != 0 && m.fromPlaces(i+1, ends, slack) {
			return true
		}
		if !s.short && m.lengthen(i, these, longer, n+1, slack) {
			return true
		}
	}
	return false
}
