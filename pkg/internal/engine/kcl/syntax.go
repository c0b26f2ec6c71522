package kcl

// node is a part of the syntax tree. Each one embeds its place.
type node interface{ at() place }

type (
	statement  = node
	expression = node
)

// Statements. A conditional is one too.
type (
	expressionStatement struct {
		place
		value expression
	}
	assignment struct {
		place
		targets []target
		// operator is "+" for +=, and "" for =.
		operator   string
		annotation *staticType
		value      expression
		// readsTarget is true for _a += 1, and for _a = _a + 1.
		readsTarget bool
	}
	assertion struct {
		place
		test, condition, message expression
	}
)

// target is what an assignment changes: a name, or a part of its value.
type target struct {
	name string
	// part is a selector or an index, or nil for the whole value.
	part expression
}

// conditional is an if among statements, a list's items or a dict's entries. An elif is a conditional in otherwise.
type conditional struct {
	place
	condition       expression
	then, otherwise []node
}

// Expressions.
type (
	literal struct {
		place
		value value
	}
	identifier struct {
		place
		name string
	}
	parenthesized struct {
		place
		inner expression
	}
	// interpolation is a string that holds ${…}.
	interpolation struct {
		place
		parts []interpolated
	}
	unary struct {
		place
		operator string
		operand  expression
	}
	binary struct {
		place
		operator    string
		left, right expression
	}
	// comparison is a chain such as a < b <= c, with one more operand than operators.
	comparison struct {
		place
		operators []string
		operands  []expression
	}
	// choice is: then if condition else otherwise.
	choice struct {
		place
		condition, then, otherwise expression
	}
	selector struct {
		place
		of       expression
		name     string
		optional bool
	}
	index struct {
		place
		of, key  expression
		optional bool
	}
	slice struct {
		place
		of expression
		// bounds are the start, the stop and the step. Each may be nil.
		bounds   [3]expression
		optional bool
	}
	call struct {
		place
		callee    expression
		arguments []argument
	}
	listLiteral struct {
		place
		// items are expressions, unpackings and conditionals.
		items []node
	}
	dictLiteral struct {
		place
		// entries are entryLiterals, unpackings and conditionals.
		entries []node
	}
	comprehension struct {
		place
		// element is an entryLiteral for a dict, and an expression for a list.
		element node
		loops   []loop
	}
	quantifier struct {
		place
		operator string
		loop     loop
		body     expression
	}
	lambda struct {
		place
		signature *signature
		// defaults has an expression or nil for each parameter.
		defaults []expression
		body     []statement
		// mentions are the names in its body and defaults, which are all that it can capture.
		mentions []string
	}
)

type interpolated struct {
	value  expression
	asJSON bool
}

type argument struct {
	// keyword is "" for a positional argument.
	keyword string
	value   expression
}

type loop struct {
	variables  []string
	over       expression
	conditions []expression
}

// unpacking is *items or **entries.
type unpacking struct {
	place
	value expression
}

type entryLiteral struct {
	place
	key, value expression
	merging
}
