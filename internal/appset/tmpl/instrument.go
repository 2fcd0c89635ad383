package tmpl

import (
	"slices"
	"strconv"
	"text/template/parse"
)

// instrumenter rewrites a parsed template so that it reports its work to a meter.
// text/template has no other way to stop a loop that writes nothing.
type instrumenter struct {
	singleBraces bool
	// mutates means that a map may grow after it was measured, so it is measured again before it is printed.
	mutates bool
}

// body instruments a list that can run many times, so that each run counts as many steps as it has words.
func (in instrumenter) body(list *parse.ListNode) {
	words := 1
	inspect(list, 0, func(parse.Node, int) bool {
		words++
		return true
	})
	in.list(list)
	list.Nodes = slices.Insert(list.Nodes, 0, action(stepFunction, number(words)))
}

func (in instrumenter) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	nodes := make([]parse.Node, 0, len(list.Nodes))
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			if in.singleBraces {
				text := string(n.Text)
				quoted := &parse.StringNode{NodeType: parse.NodeString, Quoted: strconv.Quote(text), Text: text}
				node = action(textFunction, quoted)
			}
		case *parse.ActionNode:
			in.pipe(n.Pipe)
			if in.mutates && len(n.Pipe.Decl) == 0 {
				n.Pipe.Cmds = append(n.Pipe.Cmds, command(checkFunction))
			}
		case *parse.TemplateNode:
			in.pipe(n.Pipe)
			nodes = append(nodes, action(nestFunction, number(1)), n)
			node = action(nestFunction, number(-1))
		case *parse.IfNode:
			in.branch(&n.BranchNode, in.list)
		case *parse.WithNode:
			in.branch(&n.BranchNode, in.list)
		case *parse.RangeNode:
			in.branch(&n.BranchNode, in.body)
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
}

func (in instrumenter) branch(branch *parse.BranchNode, inner func(*parse.ListNode)) {
	in.pipe(branch.Pipe)
	inner(branch.List)
	in.list(branch.ElseList)
}

func (in instrumenter) pipe(pipe *parse.PipeNode) {
	if pipe == nil {
		return
	}
	var commands []*parse.CommandNode
	for i, cmd := range pipe.Cmds {
		name := functionOf(cmd)
		printsOnError := in.mutates && (name == "eq" || name == "ne")
		for j, arg := range cmd.Args {
			if chain, isChain := arg.(*parse.ChainNode); isChain {
				arg = chain.Node
			}
			if inner, isPipe := arg.(*parse.PipeNode); isPipe {
				in.pipe(inner)
			}
			if printsOnError && j > 0 {
				cmd.Args[j] = pipeline(command(checkFunction, cmd.Args[j]))
			}
		}
		if printsOnError && i > 0 {
			commands = append(commands, command(checkFunction))
		}
		commands = append(commands, cmd)
		// A method, such as a time's Format, can build a string too.
		if name == "" && (i > 0 || len(cmd.Args) > 1) {
			commands = append(commands, command(checkFunction))
		}
	}
	pipe.Cmds = commands
}

func functionOf(cmd *parse.CommandNode) string {
	if function, isFunction := cmd.Args[0].(*parse.IdentifierNode); isFunction {
		return function.Ident
	}
	return ""
}

func command(function string, args ...parse.Node) *parse.CommandNode {
	args = append([]parse.Node{parse.NewIdentifier(function)}, args...)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Args: args}
}

func pipeline(cmd *parse.CommandNode) *parse.PipeNode {
	return &parse.PipeNode{NodeType: parse.NodePipe, Cmds: []*parse.CommandNode{cmd}}
}

func action(function string, arg parse.Node) parse.Node {
	return &parse.ActionNode{NodeType: parse.NodeAction, Pipe: pipeline(command(function, arg))}
}

func number(n int) parse.Node {
	return &parse.NumberNode{NodeType: parse.NodeNumber, IsInt: true, Int64: int64(n), Text: strconv.Itoa(n)}
}
