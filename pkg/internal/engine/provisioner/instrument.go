package provisioner

import (
	"slices"
	"strconv"
	"text/template"
	"text/template/parse"
)

// text/template cannot be stopped from outside. So calls to these functions are written into each template.
const (
	// stepsHook is called at the start of each block, with the number of its parts.
	stepsHook = "_steps"
	// printHook is given each value before it is printed.
	printHook = "_print"
)

// instrumenter rewrites a parsed template.
type instrumenter struct {
	functions map[string]bool
	// steps counts the parts of the block that is being read.
	steps int
}

// instrument adds the hooks to a template and to those that it defines. It returns the functions that they call.
func instrument(t *template.Template) map[string]bool {
	in := &instrumenter{functions: map[string]bool{}}
	for _, defined := range t.Templates() {
		in.block(defined.Root)
	}
	return in.functions
}

func (in *instrumenter) block(list *parse.ListNode) {
	if list == nil {
		return
	}
	outer := in.steps
	in.steps = 1
	for _, node := range list.Nodes {
		in.visit(node)
	}
	count := &parse.NumberNode{
		NodeType: parse.NodeNumber, Pos: list.Pos, IsInt: true, Int64: int64(in.steps), Text: strconv.Itoa(in.steps),
	}
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: list.Pos}
	pipe.Cmds = append(pipe.Cmds, call(stepsHook, list.Pos, count))
	action := &parse.ActionNode{NodeType: parse.NodeAction, Pos: list.Pos, Pipe: pipe}
	list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(action))
	in.steps = outer
}

func (in *instrumenter) visit(node parse.Node) {
	in.steps++
	switch n := node.(type) {
	case *parse.ActionNode:
		in.pipe(n.Pipe)
		if len(n.Pipe.Decl) == 0 {
			n.Pipe.Cmds = append(n.Pipe.Cmds, call(printHook, n.Pos))
		}
	case *parse.IfNode:
		in.branch(&n.BranchNode)
	case *parse.RangeNode:
		in.branch(&n.BranchNode)
	case *parse.WithNode:
		in.branch(&n.BranchNode)
	case *parse.TemplateNode:
		in.pipe(n.Pipe)
	case *parse.PipeNode:
		in.pipe(n)
	case *parse.ChainNode:
		in.visit(n.Node)
	case *parse.IdentifierNode:
		in.functions[n.Ident] = true
	}
}

func (in *instrumenter) branch(branch *parse.BranchNode) {
	in.pipe(branch.Pipe)
	in.block(branch.List)
	in.block(branch.ElseList)
}

func (in *instrumenter) pipe(pipe *parse.PipeNode) {
	if pipe == nil {
		return
	}
	for _, command := range pipe.Cmds {
		lookUpOneService(command)
		for _, argument := range command.Args {
			in.visit(argument)
		}
	}
}

// lookUpOneService turns index .WorkloadServices NAME into .WorkloadService NAME.
// Otherwise each of a thousand routes would build a map of all thousand workloads.
func lookUpOneService(command *parse.CommandNode) {
	if len(command.Args) != 3 || command.Args[0].String() != "index" {
		return
	}
	if field, isField := command.Args[1].(*parse.FieldNode); isField && field.String() == ".WorkloadServices" {
		field.Ident = []string{"WorkloadService"}
		command.Args = command.Args[1:]
	}
}

func call(function string, at parse.Pos, arguments ...parse.Node) *parse.CommandNode {
	name := parse.NewIdentifier(function).SetPos(at)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: append([]parse.Node{name}, arguments...)}
}
