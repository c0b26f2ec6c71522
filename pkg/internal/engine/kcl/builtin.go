package kcl

import (
	"slices"
	"unicode/utf8"
)

// callBuiltin takes arguments that have the types of the function's signature.
func (r *run) callBuiltin(name string, args arguments) value {
	switch name {
	case "option":
		return r.option(args)
	case "len":
		return length(args[0])
	case "list":
		return r.newList(r.sequence(args.or(0, "")))
	case "range":
		return r.numbers(args)
	case "sorted":
		return r.sorted(args[0], args[1] == true)
	case "sum":
		return r.sum(args[0].(*list), args.or(1, int64(0)))
	case "reduce":
		return r.reduce(args)
	case "isunique":
		return r.isUnique(args[0].(*list))
	case "all_true":
		return !slices.ContainsFunc(r.elements(args[0]), func(item value) bool { return !isTrue(item) })
	case "any_true":
		return slices.ContainsFunc(r.elements(args[0]), isTrue)
	case "isnullish":
		return isNullish(args[0])
	case "typeof":
		if _, hasUnit := args[0].(quantity); hasUnit {
			refuse(r.here, "typeof of a number with a unit", "")
		}
		return string(kindOf(args[0]))
	case "bool":
		return isTrue(args[0])
	case "str":
		p := printer{run: r}
		p.print(args.or(0, ""))
		return p.String()
	}
	return r.callNumeric(name, args)
}

func (r *run) callVariadic(called *function, written []argument, given []value) value {
	var positional []value
	named := &dict{}
	for i, each := range written {
		if each.keyword == "" {
			positional = append(positional, given[i])
		} else {
			r.add(named, entry{key: each.keyword, value: given[i]})
		}
	}
	switch {
	case called.name == "print":
		return nil
	case called.name == "format":
		r.spendBytes(len(*called.receiver))
		return r.format(*called.receiver, positional, named)
	case called.name == "dict":
		return r.dictFrom(positional, named)
	case len(positional) == 0 || len(named.entries) > 0:
		fail(r.here, "%s takes one or more arguments, without keywords", called.name)
	case called.name == "zip":
		return r.zip(positional)
	case len(positional) == 1:
		positional = r.elements(positional[0])
	}
	if len(positional) == 0 {
		fail(r.here, "%s of nothing", called.name)
	}
	// A single value must have an order too.
	r.order(positional[0], positional[0])
	if called.name == "max" {
		return slices.MaxFunc(positional, r.order)
	}
	return slices.MinFunc(positional, r.order)
}

func (r *run) option(args arguments) value {
	name := args[0].(string)
	r.spendBytes(len(name))
	result := args[3]
	if plain, isGiven := r.input.Options[name]; isGiven {
		if _, isAdopted := r.options[name]; !isAdopted {
			r.options[name] = r.adopt(plain)
		}
		result = r.options[name]
	} else if !args.has(3) {
		if args[2] == true {
			fail(r.here, "the option %s is required", excerpt(name))
		}
		return nil
	}
	wanted := kind(args.or(1, "").(string))
	switch given := kindOf(result); {
	case wanted == "" || (wanted == given && (isCollection(result) || isNumber(result) || given == strKind)):
		return result
	case wanted == boolKind && given == strKind:
		return result == "True" || result == "true"
	case wanted == boolKind && (isNumber(result) || given == boolKind):
		return isTrue(result)
	case wanted == strKind && given == intKind:
		return scalarText(result)
	case wanted == intKind && given == strKind:
		return r.parseInt(result.(string), 10)
	case wanted == intKind && isNumber(boolAsInt(result)):
		return r.toInt(result)
	case wanted == floatKind && (isNumber(boolAsInt(result)) || given == strKind):
		return r.toFloat(result)
	}
	refuse(r.here, "reading an option that is a "+string(kindOf(result))+" as "+excerpt(string(wanted)), "")
	return nil
}

// length counts the bytes of a string, although an index counts characters.
func length(of value) int64 {
	switch of := of.(type) {
	case *list:
		return int64(len(of.items))
	case *dict:
		return int64(len(of.entries))
	}
	return int64(len(of.(string)))
}

// sequence is like elements, for the functions of KCL that fail on a string with characters of several bytes.
func (r *run) sequence(v value) []value {
	result := r.elements(v)
	if text, isText := v.(string); isText && utf8.RuneCountInString(text) != len(text) {
		refuse(r.here, "this function on a string that is not ASCII", "use its method chars")
	}
	return result
}

func (r *run) numbers(args arguments) *list {
	if !args.has(1) && args.has(2) {
		refuse(r.here, "range with a step and no stop", "")
	}
	if !args.has(1) {
		args[0], args[1] = int64(0), args[0]
	}
	next := args[0].(int64)
	stop := args[1].(int64)
	step := args.or(2, int64(1)).(int64)
	if step == 0 {
		fail(r.here, "the step of a range cannot be zero")
	}
	result := &list{}
	for (step > 0 && next < stop) || (step < 0 && next > stop) {
		r.spend(2)
		result.items = append(result.items, next)
		next = r.intArithmetic("+", next, step)
	}
	return result
}

func (r *run) sorted(of value, reverse bool) *list {
	items := r.elements(r.clone(of))
	slices.SortStableFunc(items, func(a, b value) int {
		if (!isNumber(a) && kindOf(a) != strKind) || (!isNumber(b) && kindOf(b) != strKind) {
			refuse(r.here, "sorting anything but numbers and strings", "")
		}
		if reverse {
			return r.order(b, a)
		}
		return r.order(a, b)
	})
	return r.newList(items)
}

func (r *run) sum(items *list, total value) value {
	if kindOf(total) == strKind {
		fail(r.here, "sum cannot add strings")
	}
	for _, item := range r.elements(items) {
		total = r.binary("+", total, item)
	}
	return total
}

func (r *run) reduce(args arguments) value {
	reducer := args[0].(*function)
	items := r.elements(args[1])
	if args.has(2) {
		items = slices.Insert(items, 0, args[2])
	}
	if reducer.lambda == nil || len(items) == 0 {
		fail(r.here, "reduce takes a lambda, and an item or an initial value")
	}
	result := items[0]
	for _, item := range items[1:] {
		result = r.call(reducer, make([]argument, 2), []value{result, item})
	}
	return result
}

func (r *run) isUnique(items *list) bool {
	seen := map[value]bool{}
	for _, item := range r.elements(items) {
		r.spend(entryCost)
		if text, isText := item.(string); isText {
			r.spendBytes(len(text))
		} else if item == 0.0 || kindOf(item) != kindOf(items.items[0]) || !isNumber(boolAsInt(item)) {
			refuse(r.here, "isunique of anything but strings, bools or numbers of one type", "")
		}
		if seen[item] {
			return false
		}
		seen[item] = true
	}
	return true
}

func (r *run) zip(sources []value) *list {
	var columns [][]value
	for _, source := range sources {
		columns = append(columns, r.sequence(source))
	}
	shortest := slices.MinFunc(columns, func(a, b []value) int { return len(a) - len(b) })
	var rows []value
	for position := range shortest {
		var row []value
		for _, column := range columns {
			row = append(row, column[position])
		}
		rows = append(rows, r.newList(row))
	}
	return r.newList(rows)
}

// dictFrom forgets the operators of the entries that it copies.
func (r *run) dictFrom(positional []value, named *dict) *dict {
	if len(positional) > 1 || (len(positional) == 1 && kindOf(positional[0]) != dictKind) || r.find(named, "x") != nil {
		refuse(r.here, "dict of anything but one dict, and keywords other than x", "use a comprehension")
	}
	result := &dict{}
	for _, source := range append(positional, named) {
		copied := r.clone(source).(*dict)
		for i := range copied.entries {
			copied.entries[i].merging = merging{}
		}
		r.unpack(result, copied)
	}
	return result
}
