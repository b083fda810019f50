package template

import (
	"encoding/binary"
	"slices"
	"strings"
	"text/template/parse"
)

// piece is what a text node of a rewritten tree stands for. The node holds
// only the piece's index, so its writer learns where execution is, which
// text/template has no hook for.
type piece struct {
	at      position
	literal string
	steps   int // the cost of this piece and of the action that follows it
	depth   int // the change in nesting
}

// The functions that rewritten trees call. They do not exist while a template
// is parsed, so it cannot name them.
const (
	emitFunc    = "_emit"
	operandFunc = "_operand"
	rangeFunc   = "_range"
)

// comparers are the built-in functions whose cost depends on their arguments.
var comparers = []string{"eq", "ne", "lt", "le", "gt", "ge", "index", "slice"}

// rewriter makes one parse tree account for its work and hand over its values.
type rewriter struct {
	*Template
	part int

	// declared measures the variables so far, which each use searches in turn.
	declared int
}

func (w *rewriter) mark(pos parse.Pos, p piece) parse.Node {
	p.at = position{w.part, int(pos)}
	w.pieces = append(w.pieces, p)
	index := binary.LittleEndian.AppendUint32(nil, uint32(len(w.pieces)-1))
	return &parse.TextNode{NodeType: parse.NodeText, Pos: pos, Text: index}
}

func (w *rewriter) list(list *parse.ListNode, depth int) error {
	if list == nil {
		return nil
	}
	if depth > maxDepth {
		return w.errorAt(position{w.part, int(list.Pos)}, errDepth.Error())
	}
	var nodes []parse.Node
	if len(list.Nodes) == 0 {
		// Even an empty loop body has to cost something.
		nodes = append(nodes, w.mark(list.Pos, piece{steps: 1}))
	}
	for _, node := range list.Nodes {
		rewritten, err := w.node(node, depth)
		if err != nil {
			return err
		}
		nodes = append(nodes, rewritten...)
	}
	list.Nodes = nodes
	return nil
}

func (w *rewriter) node(node parse.Node, depth int) ([]parse.Node, error) {
	pos := node.Position()
	var branch *parse.BranchNode
	switch n := node.(type) {
	case *parse.TextNode:
		return []parse.Node{w.mark(pos, piece{steps: 1, literal: string(n.Text)})}, nil
	case *parse.ActionNode:
		if len(n.Pipe.Decl) == 0 {
			// A lone constant, as in {{"{{"}}, is the author's own text.
			if s, ok := n.Pipe.Cmds[0].Args[0].(*parse.StringNode); ok && len(n.Pipe.Cmds) == 1 && len(n.Pipe.Cmds[0].Args) == 1 {
				if strings.ContainsAny(s.Text, opening+closing) { // by escapes, which Parse has not seen through
					return nil, w.errorAt(position{w.part, int(pos)}, reserved)
				}
				return []parse.Node{w.mark(pos, piece{steps: 1, literal: s.Text})}, nil
			}
			n.Pipe.Cmds = append(n.Pipe.Cmds, call(pos, emitFunc))
		}
		return []parse.Node{w.mark(pos, piece{steps: w.pipe(n.Pipe)}), n}, nil
	case *parse.TemplateNode:
		enter := piece{steps: callSteps + textSteps(n.Name) + w.pipe(n.Pipe), depth: depth + 1}
		return []parse.Node{w.mark(pos, enter), n, w.mark(pos, piece{depth: -enter.depth})}, nil
	case *parse.IfNode:
		branch = &n.BranchNode
	case *parse.WithNode:
		branch = &n.BranchNode
	case *parse.RangeNode:
		branch = &n.BranchNode
		n.Pipe.Cmds = append(n.Pipe.Cmds, call(pos, rangeFunc))
	default: // break or continue
		return []parse.Node{w.mark(pos, piece{steps: jumpSteps + depth}), node}, nil
	}

	before := w.mark(pos, piece{steps: w.pipe(branch.Pipe)})
	if err := w.list(branch.List, depth+1); err != nil {
		return nil, err
	}
	if branch.NodeType == parse.NodeRange && branch.Pipe.IsAssign {
		// Such a loop looks its variables up again on every turn.
		branch.List.Nodes = slices.Insert(branch.List.Nodes, 0, w.mark(pos, piece{steps: 2 * w.lookupSteps()}))
	}
	return []parse.Node{before, node}, w.list(branch.ElseList, depth+1)
}

// pipe guards the arguments of comparers, and returns the pipeline's cost.
func (w *rewriter) pipe(pipe *parse.PipeNode) int {
	if pipe == nil {
		return 0
	}
	steps := 0
	for _, variable := range pipe.Decl {
		w.declared += textSteps(variable.Ident[0])
		steps += w.lookupSteps()
	}
	var commands []*parse.CommandNode
	for i, command := range pipe.Cmds {
		if f, ok := command.Args[0].(*parse.IdentifierNode); ok && slices.Contains(comparers, f.Ident) {
			guardOperands(command, f.Ident == "index" || f.Ident == "slice")
			if i > 0 {
				commands = append(commands, call(command.Pos, operandFunc))
			}
		}
		commands = append(commands, command)
	}
	pipe.Cmds = commands
	for _, command := range commands {
		for _, arg := range command.Args {
			steps += w.arg(arg)
		}
	}
	return steps
}

func guardOperands(command *parse.CommandNode, firstIsCollection bool) {
	for i, arg := range command.Args {
		if i == 0 || i == 1 && firstIsCollection {
			continue
		}
		switch arg.(type) {
		case *parse.StringNode, *parse.NumberNode, *parse.BoolNode, *parse.NilNode:
		default:
			guard := call(arg.Position(), operandFunc, arg)
			command.Args[i] = &parse.PipeNode{NodeType: parse.NodePipe, Pos: guard.Pos, Cmds: []*parse.CommandNode{guard}}
		}
	}
}

func (w *rewriter) arg(node parse.Node) int {
	switch n := node.(type) {
	case *parse.PipeNode:
		return 1 + w.pipe(n)
	case *parse.IdentifierNode:
		w.fields[n.Ident] = true
		return callSteps
	case *parse.FieldNode:
		return w.selects(n.Ident)
	case *parse.ChainNode:
		return w.arg(n.Node) + w.selects(n.Field)
	case *parse.VariableNode:
		return w.lookupSteps() + w.selects(n.Ident[1:])
	case *parse.StringNode:
		return textSteps(n.Text)
	case *parse.NumberNode:
		return len(n.Text)/8 + 1
	}
	return 1
}

func (w *rewriter) selects(fields []string) int {
	steps := 0
	for _, field := range fields {
		w.fields[field] = true
		steps += textSteps(field)
	}
	return steps
}

func (w *rewriter) lookupSteps() int { return 1 + w.declared/32 }

func textSteps(s string) int { return 1 + len(s)/bytesPerStep }

func call(pos parse.Pos, function string, args ...parse.Node) *parse.CommandNode {
	name := parse.NewIdentifier(function).SetPos(pos)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: append([]parse.Node{name}, args...)}
}
