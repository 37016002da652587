package eval

import "github.com/thicket/thicket/herbrand"

// collectSlots is how many slots may be made between collections, at the least.
const collectSlots = 1 << 16

// slotsPerSurvivor spaces collections so that copying is a small part of the work.
const slotsPerSurvivor = 32

// release frees the slots of a clause that is finished but for the given arguments,
// if it is plain that nothing refers to them. Ground recursion needs no more.
func (m *Machine) release(args []value) {
	if m.env < max(m.protected, m.pinned) {
		return
	}
	for _, arg := range args {
		if arg.env >= m.env && !arg.term.Ground() {
			return
		}
	}
	m.slots = m.slots[:m.env]
}

// pin notes that an older slot may now refer to the newest ones.
func (m *Machine) pin() { m.pinned = int32(len(m.slots)) }

// collect frees the slots made since the newest choice that nothing can reach,
// so that a deterministic computation needs memory only for its live terms. Those
// are reached from the frames that wait, and from older slots bound since.
// It reports whether the query may go on.
func (m *Machine) collect() bool {
	newest := &m.choices[len(m.choices)-1]
	floor := newest.slots
	frames := []*frame{&m.frame}
	for i := m.parent; i >= newest.frames; i = m.frames[i].parent {
		frames = append(frames, &m.frames[i])
	}
	var live []value
	for _, f := range frames {
		if f.env >= floor {
			env := floor + int32(len(live))
			live = m.appendSlots(live, f.env, m.slotsOf(f))
			f.env = env
		}
	}

	// Slots made since the floor are not trailed as they are settled.
	m.arena, m.copier.floor, m.copier.first = herbrand.Arena{}, floor, len(live)
	for i, variable := range live {
		if held := m.slots[variable.slot()]; held.term != nil && held.term.Ground() {
			live[i] = held // which keeps the number of a mark
		} else {
			live[i] = value{m.copy(variable), floor}
		}
	}
	m.trail = m.trail[:int(newest.trail)+m.relocateOlder(m.trail[newest.trail:], floor)]
	variables, bytes := m.endCopy()
	symbols := int64(0)
	for _, v := range live {
		symbols += int64(v.term.Size())
	}
	for _, c := range m.trail[newest.trail:] {
		symbols += int64(m.slots[c.slot].term.Size())
	}
	m.built = min(m.built+bytes, newest.built+symbols*nodeBytes) // both overstate what is live

	m.slots = append(m.slots[:floor], live...)
	m.allocate(int32(len(variables)))
	m.pin()
	survivors := len(live) + len(frames) + int(bytes/nodeBytes)
	m.collectAt = len(m.slots) + max(collectSlots, min(slotsPerSurvivor*survivors, 1<<21+2*survivors))
	return m.check()
}

func (m *Machine) slotsOf(f *frame) int32 {
	if f.goal.op == opAnswer {
		return m.answering(f).answers.width
	}
	return f.goal.clause.slots
}

// relocateOlder copies the values of the changed slots below the floor. It moves
// one change for each to the front, and returns how many there are.
func (m *Machine) relocateOlder(changes []change, floor int32) int {
	kept, seen := changes[:0], map[int32]bool{}
	for _, c := range changes {
		if c.slot < floor && !seen[c.slot] {
			seen[c.slot] = true
			m.slots[c.slot] = value{m.copy(m.slots[c.slot]), floor}
			kept = append(kept, c)
		}
	}
	return len(kept)
}
