package kcl

// eval returns None for an expression that is nil.
func (r *run) eval(written expression) value {
	if written == nil {
		return nil
	}
	outer := r.here
	r.here = written.at()
	r.enter()
	result := r.evalHere(written)
	r.leave()
	r.here = outer
	return result
}

func (r *run) evalHere(written expression) value {
	switch written := written.(type) {
	case *literal:
		return written.value
	case *identifier:
		return r.lookup(written.name)
	case *parenthesized:
		return r.eval(written.inner)
	case *interpolation:
		return r.interpolate(written)
	case *unary:
		return r.unary(written.operator, r.eval(written.operand))
	case *binary:
		return r.evalBinary(written)
	case *comparison:
		return r.evalComparison(written)
	case *choice:
		if isTrue(r.eval(written.condition)) {
			return r.eval(written.then)
		}
		return r.eval(written.otherwise)
	case *selector:
		return r.evalSelector(written)
	case *index:
		return r.evalIndex(written)
	case *slice:
		return r.evalSlice(written)
	case *call:
		return r.evalCall(written)
	case *lambda:
		return r.closure(written)
	case *listLiteral:
		return r.newList(r.appendItems(nil, written.items))
	case *dictLiteral:
		r.push(false)
		defer r.pop()
		return r.evalEntries(written.entries)
	case *comprehension:
		return r.evalComprehension(written)
	}
	return r.evalQuantifier(written.(*quantifier))
}

func (r *run) interpolate(written *interpolation) string {
	p := printer{run: r}
	for _, part := range written.parts {
		if part.asJSON {
			p.printJSON(r.eval(part.value))
		} else {
			p.print(r.eval(part.value))
		}
	}
	return p.String()
}

func (r *run) evalBinary(written *binary) value {
	left := r.eval(written.left)
	if written.operator != "and" && written.operator != "or" {
		return r.binary(written.operator, left, r.eval(written.right))
	}
	if isTrue(left) == (written.operator == "or") {
		return left
	}
	return r.eval(written.right)
}

func (r *run) evalComparison(written *comparison) bool {
	left := r.eval(written.operands[0])
	for i, operator := range written.operators {
		right := r.eval(written.operands[i+1])
		if !r.compare(operator, left, right) {
			return false
		}
		left = right
	}
	return true
}

func (r *run) evalSelector(written *selector) value {
	of := r.eval(written.of)
	if written.optional && !isTrue(of) {
		return nil
	}
	switch of := of.(type) {
	case *dict:
		return r.get(of, written.name)
	case string:
		if method := methodSignatures()[written.name]; method != nil {
			r.spend(entryCost)
			return &function{signature: method, name: written.name, receiver: &of}
		}
	}
	fail(r.here, "%s has no attribute %s", kindOf(of), written.name)
	return nil
}

func (r *run) evalIndex(written *index) value {
	of := r.eval(written.of)
	key := r.eval(written.key)
	if written.optional && !isTrue(of) {
		return nil
	}
	switch of := of.(type) {
	case *dict:
		if name, isText := key.(string); isText {
			return r.get(of, name)
		}
		return undefined{}
	case *list:
		return of.items[r.position(r.asInt(key), len(of.items))]
	case string:
		characters := r.characters(of)
		return string(characters[r.position(r.asInt(key), len(characters))])
	}
	fail(r.here, "%s cannot be indexed", kindOf(of))
	return nil
}

func (r *run) characters(text string) []rune {
	r.spendBytes(4 * len(text))
	return []rune(text)
}

func (r *run) evalSlice(written *slice) value {
	of := r.eval(written.of)
	start := r.eval(written.bounds[0])
	stop := r.eval(written.bounds[1])
	step := r.eval(written.bounds[2])
	if written.optional && !isTrue(of) {
		return nil
	}
	switch of := of.(type) {
	case *list:
		return r.newList(cut(r, of.items, start, stop, step))
	case string:
		return string(cut(r, r.characters(of), start, stop, step))
	}
	fail(r.here, "%s cannot be sliced", kindOf(of))
	return nil
}

// cut takes a slice as Python does. Each bound may be None.
func cut[T any](r *run, all []T, start, stop, step value) []T {
	length := int64(len(all))
	stride := int64(1)
	if step != nil {
		stride = min(max(r.asInt(step), -length-1), length+1)
	}
	if stride == 0 {
		fail(r.here, "the step of a slice cannot be zero")
	}
	first := int64(0)
	last := length
	if stride < 0 {
		first = length - 1
		last = -1
	}
	resolve := func(bound value, fallback int64) int64 {
		if bound == nil {
			return fallback
		}
		position := r.asInt(bound)
		if position < 0 {
			position += length
		}
		return min(max(position, min(first, last)), max(first, last))
	}
	var result []T
	end := resolve(stop, last)
	for i := resolve(start, first); (stride > 0 && i < end) || (stride < 0 && i > end); i += stride {
		result = append(result, all[i])
	}
	return result
}
