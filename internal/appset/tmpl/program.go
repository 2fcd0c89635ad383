package tmpl

import (
	"strings"
	"sync"
	"text/template"
	"text/template/parse"
)

// program is one string, parsed and instrumented.
type program struct {
	trees     map[string]*parse.Tree
	functions map[string]bool
	mutates   bool
	// runners holds templates that share the trees. Each has its functions bound to a meter of its own.
	runners sync.Pool
}

type runner struct {
	template *template.Template
	meter    *meter
}

func (e *Engine) compile(text string) (*program, error) {
	if len(text) > MaxOutput {
		return nil, runaway("its text is longer than the limit of %d MiB", MaxOutput>>20)
	}
	if strings.Count(text, "{{") > MaxActions {
		return nil, runaway("it has more than the limit of %d actions", MaxActions)
	}
	p := &program{trees: map[string]*parse.Tree{}, functions: map[string]bool{}}
	root := parse.New("")
	root.Mode = parse.SkipFuncCheck
	if _, err := root.Parse(text, "", "", p.trees); err != nil {
		return nil, err
	}
	for _, name := range sortedKeys(p.trees) {
		if err := e.noteFunctions(p, p.trees[name]); err != nil {
			return nil, err
		}
	}
	for _, tree := range p.trees {
		instrumenter{singleBraces: e.singleBraces, mutates: p.mutates}.body(tree.Root)
	}
	return p, nil
}

// noteFunctions records the functions that a tree names.
func (e *Engine) noteFunctions(p *program, tree *parse.Tree) (err error) {
	orderless := map[parse.Node]bool{}
	inspect(tree.Root, 0, func(node parse.Node, depth int) bool {
		if depth > MaxDepth {
			err = runaway("its actions are nested deeper than the limit of %d", MaxDepth)
		}
		if pipe, isPipe := node.(*parse.PipeNode); isPipe {
			markOrderless(pipe, orderless)
		}
		if function, isFunction := node.(*parse.IdentifierNode); isFunction && err == nil && !isBuiltin(function.Ident) {
			name := function.Ident
			if e.golang.functions[name] == nil {
				err = unknownFunction(name, e.golang.functions)
			} else if differsBetweenRuns(name) || (name == "keys" || name == "values") && !orderless[node] {
				e.unstable.add(name)
			}
			p.functions[name] = true
			p.mutates = p.mutates || changesArguments(name)
		}
		return err == nil
	})
	return err
}

// markOrderless marks what feeds a function to which the order of a list means nothing.
func markOrderless(pipe *parse.PipeNode, orderless map[parse.Node]bool) {
	for i, cmd := range pipe.Cmds {
		if name := functionOf(cmd); name == "sortAlpha" || name == "len" || name == "has" || name == "empty" {
			for _, feeding := range pipe.Cmds[:i+1] {
				inspect(feeding, 0, func(node parse.Node, _ int) bool {
					marked := orderless[node]
					orderless[node] = true
					return !marked
				})
			}
		}
	}
}

// inspect visits a node, and what it holds unless visit returns false. depth counts blocks and parentheses.
func inspect(node parse.Node, depth int, visit func(node parse.Node, depth int) bool) {
	if node == (*parse.ListNode)(nil) || node == (*parse.PipeNode)(nil) || !visit(node, depth) {
		return
	}
	var children []parse.Node
	switch node := node.(type) {
	case *parse.ListNode:
		children = node.Nodes
	case *parse.ActionNode:
		children = []parse.Node{node.Pipe}
	case *parse.TemplateNode:
		children = []parse.Node{node.Pipe}
	case *parse.ChainNode:
		children = []parse.Node{node.Node}
	case *parse.CommandNode:
		children = node.Args
	case *parse.PipeNode:
		for _, cmd := range node.Cmds {
			inspect(cmd, depth+1, visit)
		}
	case *parse.IfNode:
		inspectBranch(&node.BranchNode, depth, visit)
	case *parse.WithNode:
		inspectBranch(&node.BranchNode, depth, visit)
	case *parse.RangeNode:
		inspectBranch(&node.BranchNode, depth, visit)
	}
	for _, child := range children {
		inspect(child, depth, visit)
	}
}

func inspectBranch(branch *parse.BranchNode, depth int, visit func(parse.Node, int) bool) {
	inspect(branch.Pipe, depth, visit)
	inspect(branch.List, depth+1, visit)
	inspect(branch.ElseList, depth, visit) // A long chain of else if is not deep.
}

func (p *program) runner(e *Engine) (*runner, error) {
	if idle, found := p.runners.Get().(*runner); found {
		return idle, nil
	}
	r := &runner{meter: &meter{engine: e}}
	r.template = template.New("").Funcs(r.meter.functions(p.functions))
	for name, tree := range p.trees {
		if _, err := r.template.AddParseTree(name, tree); err != nil {
			return nil, err
		}
	}
	return r, nil
}
