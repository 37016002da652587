package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	megabyte = 1 << 20
	// defaultMaxMemory, in megabytes, is several times what any task we know needs,
	// and leaves a small laptop usable.
	defaultMaxMemory = 2048
	memoryInterval   = 25 * time.Millisecond

	// Most runs end before they have made this much garbage, and collecting it
	// would cost more than the rest of their work.
	garbageAllowed = 32 * megabyte
	smallestHeap   = 4 * megabyte // the runtime's own
)

// withMemoryLimit returns a context that ends when live data nears the limit, so
// that a search can stop with what it has. Meanwhile it paces the garbage
// collector: rarely while the heap is small, and tightly once it is large.
func withMemoryLimit(ctx context.Context, megabytes int64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	debug.SetMemoryLimit(megabytes * megabyte)
	percent := collectionPercent(0)
	debug.SetGCPercent(percent)
	go func() {
		ticker := time.NewTicker(memoryInterval)
		defer ticker.Stop()
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			metrics.Read(sample)
			live := int64(sample[0].Value.Uint64())
			if live > megabytes*megabyte/4*3 {
				cancel(fmt.Errorf("stopped near the memory limit of %d MB; --max-memory raises it", megabytes))
			}
			if next := collectionPercent(live); next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// collectionPercent is the growth, in percent of the live heap, between collections.
func collectionPercent(live int64) int {
	return int(max(100*garbageAllowed/max(live, smallestHeap), 60))
}
