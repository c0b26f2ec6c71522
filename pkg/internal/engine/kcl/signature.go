package kcl

import (
	"slices"
	"sync"
)

type parameter struct {
	name     string
	accepts  *staticType
	optional bool
}

type signature struct {
	parameters []parameter
	// result is nil for a lambda that does not state it.
	result *staticType
	// variadic functions take any arguments.
	variadic bool
}

// find returns the position of a parameter, or -1.
func (s *signature) find(name string) int {
	return slices.IndexFunc(s.parameters, func(each parameter) bool { return each.name == name })
}

// match returns the position of each argument's parameter, or fails for a call that does not fit.
func (s *signature) match(b *budget, arguments []argument) []int {
	b.spend((1 + len(arguments)) * (1 + len(s.parameters)) / bytesPerStep)
	positions := make([]int, len(arguments))
	given := make([]bool, len(s.parameters))
	for i, each := range arguments {
		position := i
		if each.keyword != "" {
			position = s.find(each.keyword)
		}
		switch {
		case position < 0:
			fail(b.here, "the function has no parameter %s", each.keyword)
		case position >= len(s.parameters):
			fail(b.here, "too many arguments: the function takes %d", len(s.parameters))
		case given[position]:
			fail(b.here, "the argument %s is given twice", each.keyword)
		}
		positions[i] = position
		given[position] = true
	}
	for i, each := range s.parameters {
		if !given[i] && !each.optional {
			fail(b.here, "argument %d of the function is missing", i+1)
		}
	}
	return positions
}

func required(name string, accepts *staticType) parameter { return parameter{name, accepts, false} }
func optional(name string, accepts *staticType) parameter { return parameter{name, accepts, true} }

func returns(result *staticType, parameters ...parameter) *signature {
	return &signature{parameters: parameters, result: result}
}

// builtinSignatures are made on first use, so that a render without KCL does not pay for them.
var builtinSignatures = sync.OnceValue(func() map[string]*signature {
	anyList := listOf(anyType)
	anyDict := dictOf(anyType, anyType)
	iterable := &staticType{kind: unionKind, members: []*staticType{strType, anyList, anyDict}}
	number := &staticType{kind: unionKind, members: []*staticType{intType, floatType}}
	reducer := functionOf(returns(anyType, required("accumulator", anyType), required("item", anyType)))
	return map[string]*signature{
		"option": returns(anyType, required("key", strType), optional("type", strType), optional("required", boolType),
			optional("default", anyType), optional("help", strType)),
		"print": {result: noneType, variadic: true},
		"max":   {result: anyType, variadic: true},
		"min":   {result: anyType, variadic: true},
		"zip":   {result: anyList, variadic: true},
		"dict":  {result: anyDict, variadic: true},
		"list":  returns(anyList, optional("x", anyType)),
		"len":   returns(intType, required("inval", iterable)),
		"range": returns(listOf(intType),
			required("start", intType), optional("stop", intType), optional("step", intType)),
		"sorted": returns(anyList, required("inval", iterable), optional("reverse", boolType)),
		"sum":    returns(anyType, required("iterable", anyList), optional("start", anyType)),
		"reduce": returns(anyType,
			required("reducer", reducer), required("list", anyList), optional("initial", anyType)),
		"isunique":   returns(boolType, required("inval", anyList)),
		"all_true":   returns(boolType, required("inval", anyList)),
		"any_true":   returns(boolType, required("inval", anyList)),
		"isnullish":  returns(boolType, required("inval", anyType)),
		"typeof":     returns(strType, required("x", anyType), optional("full_name", boolType)),
		"bool":       returns(boolType, required("x", anyType)),
		"str":        returns(strType, optional("x", anyType)),
		"int":        returns(intType, required("number", anyType), optional("base", intType)),
		"float":      returns(floatType, required("number", anyType)),
		"abs":        returns(anyType, required("inval", anyType)),
		"pow":        returns(number, required("x", number), required("y", number), optional("z", number)),
		"round":      returns(number, required("number", number), optional("ndigits", intType)),
		"multiplyof": returns(boolType, required("a", intType), required("b", intType)),
		"hex":        returns(strType, required("number", intType)),
		"oct":        returns(strType, required("number", intType)),
		"bin":        returns(strType, required("number", intType)),
		"ord":        returns(intType, required("c", strType)),
	}
})

var methodSignatures = sync.OnceValue(func() map[string]*signature {
	start := optional("start", intType)
	end := optional("end", intType)
	search := returns(intType, required("sub", strType), start, end)
	affix := returns(boolType, required("val", strType), start, end)
	strip := returns(strType, optional("chars", strType))
	split := returns(listOf(strType), optional("sep", strType), optional("maxsplit", intType))
	replace := returns(strType, required("old", strType), required("new", strType), optional("count", intType))
	convert := returns(strType)
	test := returns(boolType)
	return map[string]*signature{
		"count": search, "find": search, "rfind": search, "index": search, "rindex": search,
		"startswith": affix, "endswith": affix,
		"strip": strip, "lstrip": strip, "rstrip": strip,
		"split": split, "rsplit": split,
		"lower": convert, "upper": convert, "capitalize": convert, "title": convert,
		"isalpha": test, "isalnum": test, "isdigit": test, "isspace": test,
		"islower": test, "isupper": test, "istitle": test,
		"format":       {result: strType, variadic: true},
		"chars":        returns(listOf(strType)),
		"splitlines":   returns(listOf(strType), optional("keepends", boolType)),
		"join":         returns(strType, required("iter", listOf(anyType))),
		"replace":      replace,
		"removeprefix": returns(strType, required("prefix", strType)),
		"removesuffix": returns(strType, required("suffix", strType)),
	}
})
