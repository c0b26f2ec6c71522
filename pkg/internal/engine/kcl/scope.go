package kcl

// scope holds the names of one call, loop or dict. A dict's entries can read the entries above them.
//
// KCL keeps one stack of scopes for all calls, so a lambda can find a name of its caller where its author meant
// another. Here a name means what it does where it is written, and a read for which that makes a difference is refused.
type scope struct {
	names  map[string]value
	isLoop bool
}

// frame is the state of one call, or of the top level.
type frame struct {
	// function is nil at the top level.
	function *function
	// base is the number of scopes that belong to callers.
	base int
	// loopKeys has the loop variables that KCL would evaluate as a key. It forgets them early at times.
	loopKeys map[string]bool
}

// unclear is the value of a name that KCL would take from another scope than the one it seems to be in.
type unclear struct{}

func (r *run) push(isLoop bool) { r.scopes = append(r.scopes, scope{isLoop: isLoop}) }

func (r *run) pop() {
	last := len(r.scopes) - 1
	for name := range r.scopes[last].names {
		r.opened[name]--
	}
	r.scopes = r.scopes[:last]
}

// bind gives a name its value in the innermost scope.
func (r *run) bind(name string, v value) {
	innermost := &r.scopes[len(r.scopes)-1]
	if innermost.names == nil {
		innermost.names = map[string]value{}
	}
	if _, exists := innermost.names[name]; !exists {
		r.opened[name]++
	}
	innermost.names[name] = v
}

// innermost returns the last open scope that has a name, or -1.
func (r *run) innermost(name string) (int, value) {
	if r.opened[name] == 0 {
		return -1, nil
	}
	position := len(r.scopes) - 1
	for {
		if found, has := r.scopes[position].names[name]; has {
			r.spend((len(r.scopes) - position) / 2)
			return position, found
		}
		position--
	}
}

func (r *run) captured(name string) (value, bool) {
	if r.function == nil {
		return nil, false
	}
	found, has := r.function.captured[name]
	return found, has
}

func (r *run) lookup(name string) value {
	position, local := r.innermost(name)
	captured, isCaptured := r.captured(name)
	result := local
	var isClear bool
	switch {
	case position >= r.base:
		// A lambda that is called further out than it was made sees what it captured in place of its own names.
		isClear = !isCaptured || position >= r.function.depth
	case isCaptured:
		// Once the scope of a captured name has ended, a top-level name hides it.
		result = captured
		_, isPredefined := r.input.Variables[name]
		isClear = position >= 0 || (r.globals[name] == nil && !isPredefined) || name == r.assigning
	default:
		result = r.lookupOutermost(name)
		isClear = position < 0 || r.same(local, result)
	}
	if !isClear || result == (unclear{}) {
		r.refuseUnclear(name)
	}
	return result
}

func (r *run) refuseUnclear(name string) {
	refuse(r.here, "reading "+name+" while another scope has that name",
		"KCL could take the other value: rename one of the variables, parameters or keys")
}

// same reports whether it cannot matter which of two values is read.
func (r *run) same(a, b value) bool {
	if text, isText := a.(string); isText {
		r.spendBytes(len(text))
	}
	return a == b
}

func (r *run) lookupOutermost(name string) value {
	if found := r.globals[name]; found != nil {
		return r.readGlobal(found)
	}
	if plain, isGiven := r.input.Variables[name]; isGiven {
		if _, isAdopted := r.variables[name]; !isAdopted {
			r.variables[name] = r.adopt(plain)
		}
		return r.variables[name]
	}
	builtin := builtinSignatures()[name]
	if builtin == nil {
		fail(r.here, "%s is not defined", name)
	}
	return &function{signature: builtin, name: name}
}

// closure makes a lambda's value, with the values that its names have now.
func (r *run) closure(written *lambda) *function {
	r.spend(entryCost + len(written.mentions))
	result := &function{signature: written.signature, lambda: written, depth: len(r.scopes)}
	result.captured = map[string]value{}
	for _, name := range written.mentions {
		position, local := r.innermost(name)
		captured, isCaptured := r.captured(name)
		switch {
		case position >= r.base:
			captured = local
		case position >= 0 && (!isCaptured || !r.same(local, captured)):
			captured = unclear{}
		case !isCaptured:
			continue
		}
		r.spend(entryCost)
		result.captured[name] = captured
	}
	return result
}
