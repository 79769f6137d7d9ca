package arena

import "sync"

// window is how far workers may run ahead of the slowest game.
const window = 4096

// queue hands out game numbers and puts their outcomes back in order, in constant memory.
type queue struct {
	mu        sync.Mutex
	advanced  sync.Cond
	next, end int // the numbers not yet handed out
	due       int // the number to deliver next
	outcomes  []Outcome
	ready     []bool
	deliver   func(*Outcome)
}

func newQueue(first, end int, deliver func(*Outcome)) *queue {
	size := min(window, end-first)
	q := &queue{next: first, end: end, due: first, outcomes: make([]Outcome, size), ready: make([]bool, size), deliver: deliver}
	q.advanced.L = &q.mu
	return q
}

// take hands in a worker's last outcome, if any, and returns its next number.
func (q *queue) take(last *Outcome) (number int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	size := len(q.outcomes)
	if last != nil {
		q.outcomes[last.Number%size], q.ready[last.Number%size] = *last, true
		for ; q.ready[q.due%size]; q.due++ {
			q.deliver(&q.outcomes[q.due%size])
			q.ready[q.due%size] = false
			q.advanced.Broadcast()
		}
	}
	for q.next < q.end && q.next-q.due >= size {
		q.advanced.Wait()
	}
	if q.next >= q.end {
		return 0, false
	}
	q.next++
	return q.next - 1, true
}

// close hands out no more numbers.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.end = q.next
	q.advanced.Broadcast()
}
