package kcl

import "slices"

// KCL does not simply run the top level in order. The first read of a name runs the last statement that assigns it,
// early or for a second time, and the result is kept for later reads. That mostly gives what running in order gives.
// This file runs in order, evaluates early a name that has one assignment, and refuses a read that KCL could answer
// in another way.

// branch is the way into a top-level statement: the union of the branches of the ifs on that way.
type branch int

const (
	unconditional branch = 0
	inThen        branch = 1
	inElse        branch = 2
	inBoth               = inThen | inElse
)

// write is an assignment to a top-level name.
type write struct {
	assignment *assignment
	toPart     bool
	// statement is the number of the top-level statement that holds it, and branch the branch of that statement.
	statement int
	branch    branch
}

func (p *Program) findWrites(written statement, number int, within branch) {
	switch written := written.(type) {
	case *assignment:
		for _, to := range written.targets {
			if p.writes[to.name] == nil {
				p.names = append(p.names, to.name)
			}
			p.writes[to.name] = append(p.writes[to.name], write{written, to.part != nil, number, within})
		}
	case *conditional:
		then := within
		otherwise := within
		if within == unconditional {
			then = inThen
			otherwise = inElse
		}
		for _, each := range written.then {
			p.findWrites(each, number, then)
		}
		for _, each := range written.otherwise {
			p.findWrites(each, number, otherwise)
		}
	}
}

// global is a top-level name during a run.
type global struct {
	name   string
	writes []write
	value  value
	// version counts the assignments that have run.
	version int
	// isKept says that KCL keeps a value for reads, and isStale that a later assignment has not replaced it.
	isKept, isStale bool
	// isFinal says that the kept value came from running a statement again. Not even _a += 1 replaces that.
	isFinal bool
	// early is the value from an evaluation ahead of its turn, which reads go on to see.
	early            value
	isEarly, isAhead bool
}

func (g *global) lastWrite() write { return g.writes[len(g.writes)-1] }

// history is what a top-level statement did, which tells what running it again would do.
type history struct {
	reads   map[globalRead]bool
	changes []globalChange
	// testsForDefault is true once the method of that name has allowed a read.
	testsForDefault bool
}

type globalRead struct {
	global  *global
	version int
	path    branch
}

type globalChange struct {
	global     *global
	assignment *assignment
	toPart     bool
	path       branch
}

func (r *run) assignGlobal(written *assignment, to target, stored value, calledLambda bool) {
	g := r.globals[to.name]
	if g.isAhead {
		g.early = stored
		g.isEarly = true
		return
	}
	g.version++
	now := &r.histories[len(r.histories)-1]
	now.changes = append(now.changes, globalChange{g, written, to.part != nil, r.path})
	if to.part != nil {
		return
	}
	g.value = stored
	g.isStale = g.isKept && (g.isFinal || !written.readsTarget)
	// KCL knows the last assignment by the statement it began last, which after a call is one of the lambda's.
	isLast := g.version == len(g.writes) || (written == g.lastWrite().assignment && !calledLambda)
	g.isKept = g.isKept || written.readsTarget || isLast
}

func (r *run) readGlobal(g *global) value {
	number := len(r.histories) - 1
	now := &r.histories[number]
	isInOtherBranch := g.lastWrite().statement == number && r.path == inThen && g.lastWrite().branch == inElse
	switch {
	case g.name == r.assigning && g.version > 0:
		return g.value
	case g.name == r.assigning || g.isAhead:
		fail(r.here, "%s is defined by itself", g.name)
	case g.isEarly:
	case g.isStale:
		refuse(r.here, "reading "+g.name+" after it was changed and then assigned anew",
			"KCL could give the earlier value: use another name for the new one")
	case g.isKept:
	case g.lastWrite().statement < number || isInOtherBranch:
		r.checkRerun(g)
		g.isKept = true
		g.isFinal = true
	case len(g.writes) == 1 && g.lastWrite().branch == unconditional && len(g.lastWrite().assignment.targets) == 1:
		r.evaluateEarly(g)
	case r.testsForDefault(g):
		r.checkRerunOf(g, g.writes[0])
		now.testsForDefault = true
		return g.value
	default:
		refuse(r.here, "reading "+g.name+" before its last assignment",
			"KCL would give a later value: read it below its assignments, or use another name for each value")
	}
	if now.reads == nil {
		now.reads = map[globalRead]bool{}
	}
	now.reads[globalRead{g, g.version, r.path}] = true
	if g.isEarly {
		return g.early
	}
	return g.value
}

func (r *run) evaluateEarly(g *global) {
	if _, wasLocal := r.opened[g.name]; wasLocal {
		r.refuseUnclear(g.name)
	}
	outer := r.frame
	here := r.here
	r.frame = frame{base: len(r.scopes)}
	g.isAhead = true
	r.exec(g.lastWrite().assignment)
	g.isAhead = false
	r.frame = outer
	r.here = here
	r.loopKeys = nil
}

// testsForDefault reports whether the read is in the condition of the following, which KCL runs as it seems:
//
//	_name = option("name")
//	if not _name:
//	    _name = "default"
func (r *run) testsForDefault(g *global) bool {
	number := len(r.histories) - 1
	test, isIf := r.program.statements[number].(*conditional)
	last := g.lastWrite()
	isInCondition := isIf && r.path == unconditional && len(r.scopes) == 0
	if !isInCondition || len(g.writes) != 2 || g.writes[0].branch != unconditional {
		return false
	}
	return len(test.then) == 1 && test.then[0] == last.assignment && test.otherwise == nil &&
		!last.toPart && !last.assignment.readsTarget && len(last.assignment.targets) == 1
}

// checkRerun refuses a read for which KCL runs past statements again, unless that changes nothing.
func (r *run) checkRerun(g *global) {
	r.spend(len(g.writes))
	if !slices.ContainsFunc(g.writes, func(each write) bool { return each.toPart }) {
		r.checkRerunOf(g, g.lastWrite())
		return
	}
	// An assignment to a part reads the name, which runs the assignment before it.
	isConditional := slices.ContainsFunc(g.writes, func(each write) bool { return each.branch != unconditional })
	for _, each := range g.writes {
		if each.toPart && each.assignment.readsTarget && isConditional {
			r.refuseRerun(g)
		}
		r.checkRerunOf(g, each)
	}
}

// checkRerunOf looks at one statement. KCL runs only what lies wholly in thens, or wholly in elses, as the write does.
func (r *run) checkRerunOf(g *global, again write) {
	past := r.histories[again.statement]
	runsAgain := func(path branch) bool { return path == unconditional || path == again.branch }
	r.spend(len(past.reads) + len(past.changes))
	for read := range past.reads {
		if !runsAgain(read.path) {
			continue
		}
		position, local := r.innermost(read.global.name)
		hasChanged := read.version != read.global.version && !read.global.isEarly
		if hasChanged || (position >= 0 && !r.same(local, read.global.value)) {
			r.refuseRerun(g)
		}
	}
	ownRunsAgain := false
	for _, change := range past.changes {
		if runsAgain(change.path) {
			r.loopKeys = nil
		}
		switch {
		case change.global == g && runsAgain(change.path):
			ownRunsAgain = true
		case change.global == g && change.path == inBoth && ownRunsAgain:
			r.refuseRerun(g)
		case !runsAgain(change.path):
		case !change.canRepeat(again.statement):
			r.refuseRerun(g)
		}
	}
}

// canRepeat reports whether making a change again leaves its name with the value that it ends with anyway.
func (c globalChange) canRepeat(statement int) bool {
	last := c.global.lastWrite()
	return !c.assignment.readsTarget && (c.assignment == last.assignment || (c.toPart && last.statement == statement))
}

func (r *run) refuseRerun(g *global) {
	refuse(r.here, "this way of assigning "+g.name+" in several steps",
		"KCL would run those statements again here: assign it once, as in a = b if condition else c")
}
