package solve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// z3 is one process, which answers all the queries of a search.
type z3 struct {
	ctx     context.Context
	program string
	cmd     *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	// counted is z3's own total of work.
	counted int
}

func (z *z3) start() error {
	cmd := exec.CommandContext(z.ctx, z.program, "-in", "-memory:1024")
	// Most queries are small, and half of their time goes into faults on fresh pages unless glibc asks for large ones.
	cmd.Env = append([]string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}, cmd.Environ()...)
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting z3: %w", err)
	}
	z.cmd, z.in, z.out, z.counted = cmd, in, bufio.NewReader(out), 0
	return nil
}

func (z *z3) close() {
	if z.cmd != nil {
		_ = z.cmd.Process.Kill() // it may have ended already
		_ = z.cmd.Wait()
		z.cmd = nil
	}
}

// exchange sends commands and returns what they print, or "" if z3 ends first.
func (z *z3) exchange(commands string) string {
	const end = "end of answer"
	if _, err := io.WriteString(z.in, commands+`(echo "`+end+"\")\n"); err != nil {
		return ""
	}
	var answer strings.Builder
	for {
		line, err := z.out.ReadString('\n')
		if err != nil {
			return ""
		}
		if strings.Contains(line, end) {
			return answer.String()
		}
		answer.WriteString(line)
	}
}

var (
	// An error before the verdict may have dropped an assertion, so it must not match.
	answered   = regexp.MustCompile(`^(sat|unsat|unknown)\s+\(:rlimit (\d+)\)`)
	assignment = regexp.MustCompile(`\(v(\d+) #([xb])([0-9a-f]+)\)`)
)

const (
	// queryCost and tacticCost are what a query costs beyond what z3 counts.
	queryCost, tacticCost = 3000, 15_000
	// easy is the effort within which z3's incremental solver, which starts much sooner than a tactic, is tried.
	easy = 16_000
)

// check returns the values of the variables if the script has a model.
func (s *Solver) check(q script, effort int) (Verdict, map[int]uint64, error) {
	if q.cost > effort {
		return GaveUp, nil, nil
	}
	if q.linear && q.cost < easy/4 {
		if verdict, values, err := s.ask(q, "(check-sat)", min(effort, easy)); verdict != GaveUp || err != nil {
			return verdict, values, err
		}
	}
	if s.Spent += tacticCost; q.floats {
		return s.ask(q, "(check-sat-using qffp)", effort)
	}
	return s.ask(q, "(check-sat-using qfbv)", effort)
}

func (s *Solver) ask(q script, command string, effort int) (Verdict, map[int]uint64, error) {
	z := &s.z3
	if z.cmd == nil {
		if err := z.start(); err != nil {
			return GaveUp, nil, err
		}
	}
	s.Spent += queryCost + q.cost
	// z3 takes longer for each unit in the large circuits of products and divisions.
	weight := 1
	if !q.linear && !q.floats {
		weight = 3
	}
	// To z3 an rlimit of 0 is none.
	const layout = "(push)\n%s(set-option :rlimit %d)\n%s\n(set-option :rlimit 0)\n(get-info :rlimit)\n"
	parts := answered.FindStringSubmatch(z.exchange(fmt.Sprintf(layout, q.text, max(effort/weight, 1), command)))
	if parts == nil {
		// It ran out of time or memory. The next query gets a new process.
		s.Spent += effort
		z.close()
		return GaveUp, nil, nil
	}
	counted, _ := strconv.Atoi(parts[2])
	s.Spent += weight * max(counted-z.counted, 0)
	z.counted = counted
	commands := "(pop)\n"
	if parts[1] == "sat" && len(q.variables) > 0 {
		commands = "(get-value (" + strings.Join(q.variables, " ") + "))\n" + commands
	}
	values := readModel(z.exchange(commands))
	if parts[1] == "sat" && len(values) != len(q.variables) {
		z.close() // it ended before it had given them all
		return GaveUp, nil, nil
	}
	return map[string]Verdict{"sat": Found, "unsat": Impossible}[parts[1]], values, nil
}

// readModel returns the values in an answer to get-value, by variable. It leaves out what is no number of 64 bits.
func readModel(answer string) map[int]uint64 {
	values := map[int]uint64{}
	for _, a := range assignment.FindAllStringSubmatch(answer, -1) {
		index, err := strconv.Atoi(a[1])
		if value, overflow := strconv.ParseUint(a[3], map[string]int{"x": 16, "b": 2}[a[2]], 64); err == nil && overflow == nil {
			values[index] = value
		}
	}
	return values
}
