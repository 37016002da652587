package angluin

import "slices"

// A Matcher decides which words one pattern matches. It keeps its memory from
// one pattern to the next and is not safe for concurrent use.
type Matcher struct {
	work  int // attempts to go on from a choice of value
	steps []step
	word  []Symbol
	visit func() bool // if not nil, a match counts only when this accepts it
	start []int       // where each symbol's part of the word begins, and the word's end
	clock int64       // tells one binding of a variable from the next
	begun int64       // the clock when the current word was taken up
	masks *masks
}

// A step is one symbol of the pattern, with what is known of it in advance.
type step struct {
	symbol Symbol
	uses   int  // at a variable's first occurrence, how often it occurs; else 0
	last   int  // at a variable's first occurrence, where it occurs last
	gap    bool // a variable that occurs once, and whose value nobody asks for
	short  bool // one letter will do: a neighbouring gap can take any others
	final  bool // no later symbol can stretch, so the length is forced
	live   int  // the latest variable that occurs both before and after here, or -1

	bound    int64 // the clock when this variable was last bound
	failedAt int   // for a gap: the rest fails from here on,
	failedIn int64 // as long as the live variable keeps the binding of this time

	reach  uint64 // for short words: the places from which the later steps may match,
	occurs uint64 // the places where this variable's value occurs,
	length int    // and the length of that value
}

// TakeSteps returns the work done since it was last called, in a budget's steps.
func (m *Matcher) TakeSteps() int {
	steps := (m.work + 1) / 2
	m.work = 0
	return steps
}

// Load makes p the pattern to match. The values of the observed variables are
// those that [Matcher.Each] tells apart.
func (m *Matcher) Load(p Pattern, observed ...Symbol) {
	m.steps = slices.Grow(m.steps[:0], len(p))[:len(p)]
	m.start = slices.Grow(m.start[:0], len(p)+1)[:len(p)+1]
	final := -1
	for i, s := range p {
		m.steps[i] = step{symbol: s, live: -1}
		if s.IsVariable() {
			first := &m.steps[s.Position()]
			first.uses++
			first.last, first.gap = i, first.uses == 1
			final = max(final, s.Position())
		}
	}
	for _, v := range observed {
		m.steps[v.Position()].last, m.steps[v.Position()].gap = len(p), false
	}
	for i := range m.steps {
		if s := &m.steps[i]; s.uses > 0 {
			s.short = s.last < len(p) && (m.besideGaps(i, +1) || !s.gap && m.besideGaps(i, -1))
			s.final = i == final
			for k := i + 1; k < s.last; k++ {
				m.steps[k].live = i
			}
		}
	}
}

// besideGaps reports whether each occurrence of the variable at first has a gap on the given side.
func (m *Matcher) besideGaps(first, side int) bool {
	for i := first; i <= m.steps[first].last; i++ {
		k := i + side
		if m.steps[i].symbol == Variable(first) && (k < 0 || k == len(m.steps) || !m.steps[k].gap) {
			return false
		}
	}
	return true
}

// Match reports whether the pattern matches w.
func (m *Matcher) Match(w Word) bool {
	if w.masks != nil {
		return m.matchShort(w)
	}
	return m.Each(w.Letters, nil)
}

// Each calls visit, until it returns true, at least once for each set of values
// that the observed variables take in the matches of word. It reports whether
// visit returned true. A nil visit accepts the first match.
func (m *Matcher) Each(word []Symbol, visit func() bool) bool {
	m.word, m.visit = word, visit
	m.clock++
	m.begun = m.clock
	return len(word) >= len(m.steps) && m.from(0, 0, len(word)-len(m.steps))
}

// from matches the steps from i on against the word from at on. The word has
// slack letters more than the steps need if each unbound variable takes one.
func (m *Matcher) from(i, at, slack int) bool {
	m.work++
	for ; i < len(m.steps); i++ {
		s := &m.steps[i]
		m.start[i] = at
		switch {
		case !s.symbol.IsVariable():
			if m.word[at] != s.symbol {
				return false
			}
			at++
		case s.uses == 0:
			value := m.value(s.symbol)
			if !slices.Equal(value, m.word[at:at+len(value)]) {
				return false
			}
			at += len(value)
		case s.final:
			if slack%s.uses != 0 {
				return false
			}
			m.bind(s)
			at, slack = at+1+slack/s.uses, 0
		case s.short:
			m.bind(s)
			at++
		case s.gap:
			return m.stretchGap(i, at, slack)
		default:
			return m.stretch(i, at, slack)
		}
	}
	m.start[i] = at
	return slack == 0 && (m.visit == nil || m.visit())
}

func (m *Matcher) bind(s *step) {
	m.clock++
	s.bound = m.clock
}

// stretch tries each length for the variable at step i.
func (m *Matcher) stretch(i, at, slack int) bool {
	s := &m.steps[i]
	for ; slack >= 0; slack -= s.uses {
		at++
		m.bind(s)
		if m.from(i+1, at, slack) {
			return true
		}
	}
	return false
}

// stretchGap tries each length for the gap at step i. It skips the ends that
// failed before under the same bindings, which keeps patterns without repeated
// variables from taking exponential time.
func (m *Matcher) stretchGap(i, at, slack int) bool {
	s := &m.steps[i]
	bindings := m.begun
	if s.live >= 0 {
		bindings = m.steps[s.live].bound
	}
	limit := at + slack + 1
	if s.failedIn == bindings {
		limit = min(limit, s.failedAt)
	}
	next := m.steps[i+1].symbol
	for end := at + 1; end <= limit; end++ {
		if (next.IsVariable() || m.word[end] == next) && m.from(i+1, end, slack-(end-at-1)) {
			return true
		}
	}
	s.failedIn, s.failedAt = bindings, min(limit, at)
	return false
}

// value returns what a variable stands for in the match at hand.
func (m *Matcher) value(v Symbol) []Symbol {
	return m.word[m.start[v.Position()]:m.start[v.Position()+1]]
}

// AppendInstance appends p, whose variables are among the observed ones, with their
// values in the match that [Matcher.Each] is visiting.
func (m *Matcher) AppendInstance(letters []Symbol, p Pattern) []Symbol {
	for _, s := range p {
		if s.IsVariable() {
			letters = append(letters, m.value(s)...)
		} else {
			letters = append(letters, s)
		}
	}
	return letters
}
