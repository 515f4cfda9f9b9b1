package probe

import "reflect"

// Output is Run with a buffer for what the program prints. The error of either says
// no more than the exit code, or that the program did not start.

var commandFields = []string{"Dir", "Env", "Stdin", "Stdout", "Stderr"}

const (
	exitOutput      = "exit"
	failureOutput   = "failure"
	processOutput   = "process"
	exitErrorOutput = "exit error"
)

func (u *unit) command(c *call) identity {
	args, ok := u.operands(c, 0)
	if !ok {
		return nil
	}
	args = append([]*term{u.state()}, args...) // it looks for the program now
	return u.plan(&construction{name: c.name(), args: args, settable: commandFields})
}

func (u *unit) runCommand(c *call) identity {
	b := u.constructionOf(c.args[0])
	if b == nil {
		return nil
	}
	in, out, errs := u.setting(b, "Stdin"), u.setting(b, "Stdout"), u.setting(b, "Stderr")
	isRun := c.method == "Run"
	refuses := !isRun && !isNilTerm(out) || c.method == "CombinedOutput" && !isNilTerm(errs)
	if refuses || !u.isTextOrNil(in) || !u.isTextOrNil(out) || !u.isTextOrNil(errs) {
		return nil
	}
	joined := c.method == "CombinedOutput" || out.owned() && errs.owned() && out.v.Pointer() == errs.v.Pointer()
	w := &walk{follower: u.follower, handsOver: true}
	inputs := w.all([]*term{
		listOf("", b.args), u.setting(b, "Dir"), u.setting(b, "Env"), u.heldText(in).or(nilTerm),
		truth(!isRun || !isNilTerm(out)), truth(joined),
	})
	w.content(in)
	e := u.begin(c, &event{Kind: "process", Name: "run"}, append(w.reached, c.args[0]), inputs...)
	before := [2]*term{u.heldText(out), u.heldText(errs)}
	return func(values []reflect.Value) []*term {
		u.observe(e, statusOutput, fieldAt(c.args[0].v, "ProcessState", "status"))
		u.notePipe(e, c.args[0].v, !isRun || !isNilTerm(errs))
		u.remember(u.deref(c.args[0]).field("ProcessState"), e.output(processOutput))
		if before[0] != nil {
			u.store(u.deref(out), spell(before[0], e.text("stdout", reflect.Value{})))
		}
		if before[1] != nil && !joined {
			u.store(u.deref(errs), spell(before[1], e.text("stderr", reflect.Value{})))
		}
		failure := e.output(failureOutput)
		if isRun || len(values) == 0 {
			return []*term{failure}
		}
		u.observe(e, "stdout", values[0])
		failure.typ = c.method // its error may hold what the program complained of
		return []*term{bytesOf(e.text("stdout", values[0])), failure}
	}
}

// notePipe records whether a command's errors went into a pipe, for whose end glue waits. A program
// can tell that from the null device. If it has probes, its branches show whether it did.
func (f *follower) notePipe(e *event, command reflect.Value, piped bool) {
	if piped {
		f.check(condition("ends", e.output("stderr")).plus(extra))
	}
	if !hadProbes(textAt(command, "ProcessState", "pid")) {
		f.observe(e, "piped", reflect.ValueOf(piped))
	}
}

func isOutput(t *term, name string) bool { return t.op == opOutput && t.name == name }

func exitCodeOf(t *term) *term { return t.sibling(exitOutput).with(reflect.ValueOf(0)).plus(static) }

// hasRun is the fact that the command of which t is an output has started and ended.
func hasRun(t *term) *term { return not(isNilFact(t.sibling(processOutput), false)) }

// asExitError follows errors.As from a command's error to a new *exec.ExitError.
func (u *unit) asExitError(c *call) identity {
	err, target := c.args[0], c.args[1]
	if !isOutput(err, failureOutput) || !u.isBlank(target) || target.v.Type().String() != "**exec.ExitError" {
		return nil
	}
	return func([]reflect.Value) []*term {
		exitError := err.sibling(exitErrorOutput)
		exitError.typ = err.typ
		u.store(u.deref(target), exitError)
		return []*term{condition("exited", err)}
	}
}

func (u *unit) exitCode(c *call) identity {
	t := c.args[0]
	if t.op == opPeek && t.kids[0].op == opAt && t.kids[0].kids[1].name == "ProcessState" {
		t = t.kids[0].kids[0]
	}
	if isOutput(t, processOutput) || isOutput(t, exitErrorOutput) {
		return results(exitCodeOf(t))
	}
	return u.pure(c)
}

// keepsExitCode follows this, where the code was 0 before. It keeps the exit code in either
// case, and fails only if the command did not run:
//
//	if errors.As(err, &failed) { code = failed.ExitCode(); return nil }
//	return err
func (u *unit) keepsExitCode(cond *term, exited bool) bool {
	r := u.node.Region
	if cond.op != "exited" {
		return false
	}
	code := u.locate(r.Exit, true)
	if before := u.load(code); before.op != opConst || before.name != "0" || code.shared {
		return false
	}
	failure := cond.kids[0]
	u.guards = append(u.guards, u.provisionally(hasRun(failure)))
	if u.exitKept = true; !exited {
		u.store(code, exitCodeOf(failure))
		u.store(u.locate(r.Error, true), unknownTerm)
	}
	return true
}
