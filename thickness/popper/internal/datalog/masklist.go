package datalog

// maskList is a list of masks of one length, each with the positive that owns it.
type maskList struct {
	words  int
	masks  []uint64
	owners []int32
	// seen counts the members of a longer list that catchUp has looked at.
	seen int
}

func (l *maskList) reset(words int) {
	l.words, l.masks, l.owners, l.seen = words, l.masks[:0], l.owners[:0], 0
}

func (l *maskList) len() int        { return len(l.owners) }
func (l *maskList) at(i int) mask   { return l.masks[i*l.words : (i+1)*l.words] }
func (l *maskList) owner(i int) int { return int(l.owners[i]) }

func (l *maskList) add(m mask, owner int) {
	for _, word := range m {
		l.masks = append(l.masks, word)
	}
	l.owners = append(l.owners, int32(owner))
}

// remove deletes mask i, putting the last in its place.
func (l *maskList) remove(i int) {
	last := l.len() - 1
	copy(l.at(i), l.at(last))
	l.owners[i] = l.owners[last]
	l.masks, l.owners = l.masks[:last*l.words], l.owners[:last]
}

// holdsSuperset reports whether a mask from first on has the members of m that are in among.
func (l *maskList) holdsSuperset(m, among mask, first int) bool {
	lead := m[0] & among[0]
	for at := first * l.words; at < len(l.masks); at += l.words {
		if lead&^l.masks[at] == 0 && m.inAmong(l.masks[at:], among) {
			return true
		}
	}
	return false
}

// addMaximal adds m unless a mask from first on contains it, and deletes the
// masks from own on that it contains.
func (l *maskList) addMaximal(m mask, owner, first, own int) {
	if l.holdsSuperset(m, m, first) {
		return
	}
	for i := l.len() - 1; i >= own; i-- {
		if l.masks[i*l.words]&^m[0] == 0 && l.at(i).in(m) {
			l.remove(i)
		}
	}
	l.add(m, owner)
}

// keepWith makes l the masks of from that have a test.
func (l *maskList) keepWith(from *maskList, test int) {
	l.reset(from.words)
	l.seen = from.seen
	word, bit := test>>6, uint64(1)<<(test&63)
	for i, owner := range from.owners {
		if from.masks[i*l.words+word]&bit != 0 {
			l.add(from.at(i), int(owner))
		}
	}
}

// catchUp adds the masks that all has gained and that contain chosen.
func (l *maskList) catchUp(all *maskList, chosen mask) {
	for ; l.seen < all.len(); l.seen++ {
		if m := all.at(l.seen); chosen.in(m) {
			l.add(m, all.owner(l.seen))
		}
	}
}
