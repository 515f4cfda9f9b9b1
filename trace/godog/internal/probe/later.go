package probe

// later records a go or defer statement.
func (u *unit) later(n *Node) {
	c := u.resolve(n)
	if u.node.Name == "defer" {
		u.deferred = append(u.deferred, c)
		if c.toGlue || c.node.Rule == closesReply && u.replyOf(c.args[0]) != nil {
			return // it counts when it runs
		}
	}
	e := &event{Kind: "library", Name: u.node.Name + " " + c.name()}
	c.event = u.handOver(e, c.inputs()...)
	u.gatherActivity(u.last)
	u.last = c.event
}

// lastDeferredGlue returns the index of the deferred glue function that runs next, or -1.
func (fr *Frame) lastDeferredGlue() int {
	i := len(fr.deferred) - 1
	for i >= 0 && !fr.deferred[i].toGlue {
		i--
	}
	return i
}

// defers reports whether a function that begins is the one that this one deferred.
func (fr *Frame) defers(callee *Node) bool {
	i := fr.lastDeferredGlue()
	isNext := i >= 0 && (i == len(fr.deferred)-1 || !callee.Callback)
	return isNext && (fr.deferred[i].method == "" || fr.deferred[i].method == callee.Name)
}

// nextDeferred returns the deferred call of glue that has begun.
func (fr *Frame) nextDeferred() *call {
	fr.settleResults()
	i := fr.lastDeferredGlue()
	c := fr.deferred[i]
	fr.endDeferred(i + 1)
	fr.deferred = fr.deferred[:i]
	return c
}

// endDeferred records that the deferred calls from an index on have run.
func (fr *Frame) endDeferred(from int) {
	for i := len(fr.deferred) - 1; i >= from; i-- {
		switch c := fr.deferred[i]; {
		case c.event != nil:
			fr.record(&event{Kind: "library", Name: "run deferred"}, c.event.output("call"))
		case c.toGlue:
		case fr.isReadBody(c.args[0]):
			fr.endReply(c.args[0])
		default:
			fr.finish(fr.act(c))
		}
	}
	fr.deferred = fr.deferred[:from]
}
