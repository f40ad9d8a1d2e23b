package dlx

import "example.com/exactcover/cover"

// batchSize is the number of options at which a batch is sent.
const batchSize = 4096

// A batch carries solutions from a thread to the calling goroutine.
type batch struct {
	options []cover.Option
	ends    []int
}

func (b *batch) visitEach(visit func([]cover.Option) bool) bool {
	start := 0
	for _, end := range b.ends {
		if !visit(b.options[start:end:end]) {
			return false
		}
		start = end
	}
	return true
}

// An outbox gathers one thread's solutions into batches.
type outbox struct {
	batches chan<- *batch
	current *batch
}

func (o *outbox) add(solution []cover.Option) {
	if o.current == nil {
		o.current = &batch{options: make([]cover.Option, 0, batchSize+len(solution))}
	}
	b := o.current
	b.options = append(b.options, solution...)
	b.ends = append(b.ends, len(b.options))
	if len(b.options) >= batchSize {
		o.flush()
	}
}

func (o *outbox) flush() {
	if o.current != nil {
		o.batches <- o.current
		o.current = nil
	}
}
