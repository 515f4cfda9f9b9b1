package term

// simplify returns a simpler term with the value of n, or nil. The constant of a commutative operation is in B.
func (b *Builder) simplify(n Node) *Term {
	switch n.Op {
	case ZExt, SExt:
		if n.A.W == n.W {
			return n.A
		}
		if n.A.Op == ZExt || n.A.Op == n.Op {
			return b.Make(Node{Op: n.A.Op, W: n.W, A: n.A.A})
		}
	case Extract:
		return b.extract(n)
	case Concat:
		if hi, lo := n.A, n.B; hi.Op == Extract && lo.Op == Extract && hi.A == lo.A && hi.K == lo.K+uint64(lo.W) {
			return b.Make(Node{Op: Extract, W: n.W, A: lo.A, K: lo.K})
		}
	case Ite:
		if n.B == n.C || n.A.Op == Const && n.A.K == 1 {
			return n.B
		}
		if n.A.Op == Const {
			return n.C
		}
	default:
		return b.binary(n)
	}
	return nil
}

func (b *Builder) binary(n Node) *Term {
	if n.A == n.B {
		switch n.Op {
		case Sub, Xor, ULt, SLt, FLt:
			return b.Const(n.W, 0)
		case Eq, SubFits:
			return b.Const(1, 1)
		case And, Or:
			return n.A
		}
	}
	if n.Op == Eq && n.A.Op == n.B.Op && (n.A.Op == ZExt || n.A.Op == SExt) && n.A.A.W == n.B.A.W {
		return b.Make(Node{Op: Eq, W: 1, A: n.A.A, B: n.B.A})
	}
	if n.B != nil && n.B.Op == Const {
		return b.withConstant(n, n.A, n.B.K)
	}
	return nil
}

func (b *Builder) withConstant(n Node, x *Term, k uint64) *Term {
	with := func(op Op, x *Term, k uint64) *Term {
		return b.Make(Node{Op: op, W: n.W, A: x, B: b.Const(x.W, k)})
	}
	switch n.Op {
	case Add, Mul, And, Or, Xor:
		if x.Op == n.Op && x.B.Op == Const {
			return with(n.Op, x.A, Apply(n.Op, n.W, n.W, 0, x.B.K, k, 0))
		}
	case Sub:
		return with(Add, x, -k)
	case FSub:
		return with(FAdd, x, k^SignBit(n.W))
	case Eq:
		switch {
		case x.W == 1:
			return with(Xor, x, k^1)
		case x.Op == Add && x.B.Op == Const:
			return with(Eq, x.A, k-x.B.K)
		case x.Op == ZExt, x.Op == SExt:
			if Apply(x.Op, x.W, x.A.W, 0, k&Mask(x.A.W), 0, 0) != k {
				return b.Const(1, 0)
			}
			return with(Eq, x.A, k)
		}
	}
	return b.withUnit(n, x, k)
}

// withUnit handles the constants that leave the other operand as it is, or that decide the result alone.
func (b *Builder) withUnit(n Node, x *Term, k uint64) *Term {
	var neutral bool
	switch n.Op {
	case Add, Or, Xor, Shl, LShr, AShr:
		neutral = k == 0
	case And:
		neutral = k == Mask(n.W)
	case Mul, UDiv, SDiv:
		neutral = k == 1
	case FMul, FDiv:
		neutral = k == FloatBits(1, n.W)
	case FAdd:
		neutral = k == SignBit(n.W)
	}
	switch {
	case neutral:
		return x
	case n.Op == Or && k == Mask(n.W), (n.Op == And || n.Op == Mul) && k == 0:
		return n.B
	case AddFits <= n.Op && n.Op <= MulFits && k == 0, n.Op == MulFits && k == 1:
		return b.Const(1, 1)
	}
	return nil
}

func (b *Builder) extract(n Node) *Term {
	x, low, end := n.A, uint8(n.K), uint8(n.K)+n.W
	from := func(x *Term, low uint8) *Term { return b.Make(Node{Op: Extract, W: n.W, A: x, K: uint64(low)}) }
	switch {
	case n.W == x.W:
		return x
	case end <= x.zeros:
		return b.Const(n.W, 0)
	case x.Op == Extract:
		return from(x.A, low+uint8(x.K))
	case (x.Op == ZExt || x.Op == SExt) && end <= x.A.W:
		return from(x.A, low)
	case x.Op == Concat && end <= x.B.W, x.Op == Add && end <= x.A.zeros:
		return from(x.B, low)
	case x.Op == Concat && low >= x.B.W:
		return from(x.A, low-x.B.W)
	}
	return nil
}
