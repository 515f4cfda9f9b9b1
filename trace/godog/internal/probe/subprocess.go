package probe

import "time"

// subprocess buffers the calls of a program that a scenario started. The
// reader gives them to the step that was running at the time.
type subprocess struct {
	calls []byte
	since time.Time
	// count is of the calls, and sent of the lines that they took.
	count, sent int
}

// maxSent bounds the lines, since each outermost call takes one.
const maxSent = 500_000

// child is set while this process is a subprocess and runs no suite itself.
var child *subprocess

func (c *subprocess) isFull() bool { return c.count == maxCalls || c.sent == maxSent }

func (c *subprocess) call(id uint32, depth int) {
	if c.isFull() {
		takesCalls.Store(false)
		return
	}
	if c.count++; len(c.calls) == 0 {
		c.since = time.Now()
	}
	c.calls = appendCall(c.calls, id, depth)
	// A server may be killed, and its outermost call may never return.
	if depth == 0 || len(c.calls) > 1<<12 || c.count == maxCalls {
		c.send()
	}
}

func (c *subprocess) send() {
	if len(c.calls) > 0 {
		c.sent++
		emit(fields{"ev": "calls", "time": c.since.UnixNano(), "calls": string(c.calls), "cut": c.isFull()})
		flush()
		c.calls = c.calls[:0]
	}
}

// flushCalls runs when a goroutine's outermost public call returns.
func flushCalls(g *Goroutine) {
	mu.Lock()
	defer mu.Unlock()
	if child != nil {
		child.send()
		delete(goroutines, g.id)
	}
}

func flushAtExit() {
	mu.Lock()
	defer mu.Unlock()
	if child != nil {
		child.send()
		emit(fields{"ev": "exit", "time": time.Now().UnixNano(), "blocks": collect(nil)})
		flush()
	}
}
