package probe

// later records a go or defer statement.
func (u *unit) later(n *Node) {
	c := u.resolve(n)
	deferred := u.node.Name == "defer"
	if deferred {
		u.deferred = append(u.deferred, c)
	}
	switch {
	case !deferred:
	case c.toGlue, c.node.Rule == closesReply && u.replyOf(c.args[0]) != nil, c.node.Rule == locks && !c.args[0].is(symbolic):
		return // it counts when it runs
	}
	w := &walk{follower: u.follower, handsOver: true}
	inputs := w.all(c.args)
	c.event = u.record(&event{Kind: "library", Name: u.node.Name + " " + c.name()}, append(inputs, word(c.instance))...)
	u.share(w.reached, c.event.output("arguments"))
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
	return i >= 0 && (i == len(fr.deferred)-1 || !callee.Callback) && (fr.deferred[i].method == "" || fr.deferred[i].method == callee.Name)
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
		case c.node.Rule == locks:
			(&unit{Frame: fr}).lock(c)
		case c.toGlue:
		case fr.isSpent(c.args[0]):
			fr.endReply(c.args[0])
		default:
			fr.finish(fr.act(c))
		}
	}
	fr.deferred = fr.deferred[:from]
}
