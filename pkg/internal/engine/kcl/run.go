package kcl

import "github.com/score-krm/score-krm/pkg/internal/base/limit"

// run is the state of one evaluation.
type run struct {
	budget
	program *Program
	input   Input
	// options and variables hold what has been read of the input.
	options, variables map[string]value

	globals map[string]*global
	// histories has one for each top-level statement that has begun. path is the way taken into the last one.
	histories []history
	path      branch
	// bare holds the values of top-level expressions, which are part of the output.
	bare []literal

	// scopes are all that are open, those of callers too. opened counts the open ones that have each name.
	scopes []scope
	opened map[string]int
	frame
	// assigning is the name whose assignment is being evaluated, or "".
	assigning string
	// calls counts the calls of lambdas.
	calls int
}

func newRun(program *Program, input Input) *run {
	r := &run{
		budget:    budget{here: place{1, 1}, shared: input.Budget, most: limit.Cost},
		program:   program,
		input:     input,
		options:   map[string]value{},
		variables: map[string]value{},
		globals:   map[string]*global{},
		opened:    map[string]int{},
	}
	r.spend(len(program.free) + len(program.names))
	for _, use := range program.free {
		if _, isDefined := input.Variables[use.name]; !isDefined {
			fail(use.place, "%s is not defined", use.name)
		}
	}
	for _, name := range program.names {
		writes := program.writes[name]
		if _, isDefined := input.Variables[name]; isDefined {
			fail(writes[0].assignment.place, "%s is predefined, so it cannot be assigned", name)
		}
		r.globals[name] = &global{name: name, writes: writes, value: undefined{}}
	}
	return r
}

// execProgram returns the value of the last statement.
func (r *run) execProgram() value {
	var result value
	for _, each := range r.program.statements {
		r.histories = append(r.histories, history{})
		result = r.exec(each)
	}
	return result
}

func (r *run) execAll(body []statement) value {
	var result value = undefined{}
	for _, each := range body {
		result = r.exec(each)
	}
	return result
}

func (r *run) exec(written statement) value {
	r.here = written.at()
	r.enter()
	defer r.leave()
	switch written := written.(type) {
	case *expressionStatement:
		result := r.eval(written.value)
		if _, isCall := written.value.(*call); !isCall && r.function == nil {
			r.bare = append(r.bare, literal{written.place, result})
		}
		return result
	case *assignment:
		return r.assign(written)
	case *assertion:
		r.assert(written)
	case *conditional:
		r.execConditional(written)
	}
	return undefined{}
}

func (r *run) execConditional(written *conditional) {
	body := written.otherwise
	taken := inElse
	if isTrue(r.eval(written.condition)) {
		body = written.then
		taken = inThen
	}
	outer := r.path
	if r.function == nil {
		r.path |= taken
	}
	r.execAll(body)
	r.path = outer
	// KCL has then run the whole if for the read in its condition, and still evaluates that condition, which may fail.
	if r.function == nil && r.histories[len(r.histories)-1].testsForDefault && taken == inThen {
		r.eval(written.condition)
	}
}

func (r *run) assert(written *assertion) {
	if written.condition != nil && !isTrue(r.eval(written.condition)) {
		return
	}
	holds := isTrue(r.eval(written.test))
	text, _ := r.eval(written.message).(string)
	switch {
	case holds:
	case text == "":
		fail(written.place, "the assertion failed")
	default:
		fail(written.place, "the assertion failed: %.1000s", text)
	}
}

func (r *run) assign(written *assignment) value {
	outer := r.assigning
	calls := r.calls
	r.assigning = written.targets[len(written.targets)-1].name
	r.loopKeys = nil
	result := r.eval(written.value)
	for _, to := range written.targets {
		var stored value
		if written.operator == "" {
			r.here = written.place
			result = r.asType(result, written.annotation)
			stored = r.clone(result)
		} else {
			current := to.part
			if current == nil {
				current = &identifier{written.place, to.name}
			}
			left := r.eval(current)
			r.here = written.place
			result = r.binary(written.operator, left, result)
			stored = result
		}
		r.assigning = to.name
		if to.part != nil {
			r.assignPart(to.part, stored)
		}
		if r.function == nil {
			r.assignGlobal(written, to, stored, r.calls > calls)
		} else if to.part == nil {
			r.bind(to.name, stored)
		}
	}
	r.assigning = outer
	return result
}

func (r *run) assignPart(part expression, stored value) {
	var whole, key value
	switch part := part.(type) {
	case *selector:
		whole = r.eval(part.of)
		key = part.name
	case *index:
		whole = r.eval(part.of)
		key = r.eval(part.key)
	}
	r.here = part.at()
	switch whole := whole.(type) {
	case *dict:
		if existing := r.find(whole, r.asKey(key)); existing != nil {
			existing.value = stored
		} else {
			r.add(whole, entry{key: r.asKey(key), value: stored})
		}
	case *list:
		whole.items[r.position(r.asInt(key), len(whole.items))] = stored
	default:
		fail(r.here, "a part of %s cannot be assigned", kindOf(whole))
	}
}

func (r *run) asInt(v value) int64 {
	whole, isInt := v.(int64)
	if !isInt {
		fail(r.here, "expected int, found %s", kindOf(v))
	}
	return whole
}
