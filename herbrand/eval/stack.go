package eval

// extend lengthens a stack by n entries, whatever they hold. It doubles the room,
// where append would copy a large stack many times over.
func extend[T any](stack []T, n int) []T {
	if len(stack)+n > cap(stack) {
		stack = append(make([]T, 0, 2*cap(stack)+n+16), stack...)
	}
	return stack[:len(stack)+n]
}

func push[T any](stack *[]T, entry T) {
	*stack = extend(*stack, 1)
	(*stack)[len(*stack)-1] = entry
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
