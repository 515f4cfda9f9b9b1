package clang

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/sandbox"
)

// session is a runner that has loaded one function. Both ways go words of 64 bits;
// bytes follow their count and are padded to a word.
type session struct {
	of    *prepared
	in    io.WriteCloser
	out   *bufio.Reader
	err   error
	stop  context.CancelFunc
	close func()
	// globals are as they were loaded, in the order of prepared.globals.
	globals []region
}

// Flags of a request.
const (
	// keep leaves the function's state for the next request.
	keep = 1 << iota
	// trace asks for the operands of comparisons.
	trace
)

type request struct {
	*image
	flags, budget int64
	fill          byte
	// avoid is the probe of the fork that a mutant does not take, or 0.
	avoid int
}

// region is a piece of the runner's memory. block is its index in the request's image, or less than 0.
type region struct {
	block int
	at    uint64
	bytes []byte
}

const globalRegion = -2

// closest is how near the operands of a comparison came to each other.
type closest struct {
	site  int
	equal bool
	// gaps are the least by which the left one was below, and above, the right one.
	gaps [2]float64
	// operands are those of the lesser gap.
	operands [2]float64
}

type answer struct {
	ending ending
	detail int64
	// steps is -1 if the worker died.
	steps          int64
	covered        []int
	compared       []closest
	stdout, stderr []byte
	regions        []region
	globals        []region
}

const (
	idleSessions = 48
	largestBytes = 64 << 20
)

// ask runs requests in a runner that is idle, or in a new one.
func (p *prepared) ask(ctx context.Context, requests []request) ([]answer, error) {
	if len(requests) == 0 {
		return nil, ctx.Err()
	}
	l := p.language
	var s *session
	l.mu.Lock()
	if i := slices.IndexFunc(l.idle, func(s *session) bool { return s.of == p }); i >= 0 {
		s = l.idle[i]
		l.idle = slices.Delete(l.idle, i, i+1)
	}
	l.mu.Unlock()
	if s == nil {
		var err error
		if s, err = p.start(); err != nil {
			return nil, err
		}
	}
	undo := context.AfterFunc(ctx, s.stop)
	answers := s.exchange(requests)
	if !undo() || s.err != nil {
		s.close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s: the process that runs %s ended: %w", p.unit.file, p.name, s.err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.idle = append(l.idle, s); len(l.idle) > idleSessions {
		l.idle[0].close()
		l.idle = l.idle[1:]
	}
	return answers, nil
}

func (p *prepared) start() (*session, error) {
	ctx, stop := context.WithCancel(p.language.ctx)
	cmd := sandbox.Command(ctx, p.language.scratch, p.command...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	s := &session{of: p, stop: stop}
	out, err := cmd.StdoutPipe()
	if err == nil {
		s.in, err = cmd.StdinPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		stop()
		return nil, err
	}
	s.out = bufio.NewReaderSize(out, 1<<16)
	s.close = func() {
		_, _ = s.in.Close(), out.Close() // an idle runner ends at that, and any other has been stopped
		_ = cmd.Wait()
		stop()
	}
	refused := string(s.bytes())
	for i := 0; refused == "" && i < len(p.globals); i++ {
		s.globals = append(s.globals, s.region())
	}
	if s.err == nil && refused == "" {
		return s, nil
	}
	s.close()
	switch {
	case p.language.ctx.Err() != nil:
		return nil, p.language.ctx.Err()
	case stderr.Len() > 0:
		return nil, fmt.Errorf("cannot start a program with clang's sanitizers: %w", refusal(stderr.String()))
	case refused == "":
		refused = "its file fails while it is loaded"
	case refused == "!":
		refused = "its globals take more than 32 MiB"
	case !strings.Contains(refused, " "):
		refused = "no given file defines " + refused
	}
	return nil, unrunnable(notLinked, "%s", refused)
}

func appendWords(b []byte, words ...int64) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint64(b, uint64(w))
	}
	return b
}

func (s *session) exchange(requests []request) []answer {
	batch := appendWords(nil, 0)
	countWords := func(from int) { binary.LittleEndian.PutUint64(batch[from:], uint64(len(batch)-from)/8-1) }
	for _, r := range requests {
		start := len(batch)
		batch = appendWords(batch, 0, r.flags, int64(r.fill), r.budget, int64(r.avoid), int64(len(r.blocks)))
		for _, b := range r.blocks {
			batch = append(appendWords(batch, int64(b.global), int64(len(b.bytes))), b.bytes...)
			batch = append(batch, make([]byte, -len(b.bytes)&7)...)
		}
		batch = appendWords(batch, int64(len(r.links)))
		for _, k := range r.links {
			batch = appendWords(batch, int64(k.from), int64(k.offset), int64(k.to), int64(k.skip))
		}
		countWords(start)
	}
	countWords(0)
	_, s.err = s.in.Write(batch)
	answers := make([]answer, len(requests))
	for i, r := range requests {
		answers[i] = s.answer(r.flags&trace != 0)
	}
	return answers
}

func (s *session) answer(traced bool) answer {
	a := answer{ending: ending(s.word()), detail: s.word(), steps: s.word(), globals: s.globals}
	a.covered = make([]int, 0, len(s.of.branches))
	if traced {
		a.compared = make([]closest, 0, len(s.of.comparisons))
	}
	for n := s.word(); n > 0 && s.err == nil; n-- {
		id := int(s.word())
		if branch, ok := s.of.branches[id]; ok {
			a.covered = append(a.covered, branch)
		}
		if traced {
			c := closest{equal: s.word() != 0, gaps: s.floats(), operands: s.floats()}
			if site, ok := s.of.comparisons[id]; ok {
				c.site = site
				a.compared = append(a.compared, c)
			}
		}
	}
	slices.Sort(a.covered)
	if a.ending == finished {
		a.stdout, a.stderr = s.bytes(), s.bytes()
		for n := s.word(); n > 0 && s.err == nil; n-- {
			a.regions = append(a.regions, s.region())
		}
	}
	return a
}

func (s *session) word() int64 {
	if s.err != nil {
		return 0
	}
	b, err := s.out.Peek(8)
	if s.err = err; err != nil {
		return 0
	}
	w := binary.LittleEndian.Uint64(b)
	_, s.err = s.out.Discard(8)
	return int64(w)
}

func (s *session) floats() [2]float64 {
	return [2]float64{math.Float64frombits(uint64(s.word())), math.Float64frombits(uint64(s.word()))}
}

func (s *session) bytes() []byte {
	n := s.word()
	if n < 0 || n > largestBytes {
		s.err = fmt.Errorf("it announced %d bytes", n)
	}
	if s.err != nil {
		return nil
	}
	b := make([]byte, (n+7)&^7)
	_, s.err = io.ReadFull(s.out, b)
	return b[:n]
}

func (s *session) region() region {
	return region{block: int(s.word()), at: uint64(s.word()), bytes: s.bytes()}
}
