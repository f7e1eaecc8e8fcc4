package planner

import "github.com/open-policy-agent/opa/v1/ir"

// walk visits the statements and all that they hold.
func walk(statements []ir.Stmt, visit func(ir.Stmt)) {
	for _, statement := range statements {
		visit(statement)
		switch s := statement.(type) {
		case *ir.BlockStmt:
			for _, block := range s.Blocks {
				walk(block.Stmts, visit)
			}
		case *ir.NotStmt:
			walk(s.Block.Stmts, visit)
		case *ir.ScanStmt:
			walk(s.Block.Stmts, visit)
		}
	}
}

// cellOf returns the local that a statement takes to be possibly undefined.
func cellOf(statement ir.Stmt) (local ir.Local, found bool) {
	switch s := statement.(type) {
	case *ir.ResetLocalStmt:
		return s.Target, true
	case *ir.IsDefinedStmt:
		return s.Source, true
	default:
		return 0, false
	}
}

// madeBy returns the kind of collection that a statement starts, or "".
func madeBy(statement ir.Stmt) (kind string, target ir.Local) {
	switch s := statement.(type) {
	case *ir.MakeArrayStmt:
		return "array", s.Target
	case *ir.MakeObjectStmt:
		return "object", s.Target
	case *ir.MakeSetStmt:
		return "set", s.Target
	default:
		return "", 0
	}
}

// addedBy returns the items that a statement adds to a collection, or nil.
func addedBy(statement ir.Stmt) (target ir.Local, items []ir.Operand) {
	switch s := statement.(type) {
	case *ir.ArrayAppendStmt:
		return s.Array, []ir.Operand{s.Value}
	case *ir.SetAddStmt:
		return s.Set, []ir.Operand{s.Value}
	case *ir.ObjectInsertStmt:
		return s.Object, []ir.Operand{s.Key, s.Value}
	case *ir.ObjectInsertOnceStmt:
		return s.Object, []ir.Operand{s.Key, s.Value}
	default:
		return 0, nil
	}
}

// branchOf recognises OPA's block for "the collection under this key, or else a new one". It returns the statement that makes the new one, or nil.
func branchOf(statement ir.Stmt) ir.Stmt {
	block, isBlock := statement.(*ir.BlockStmt)
	if !isBlock || len(block.Blocks) != 1 || len(block.Blocks[0].Stmts) != 2 {
		return nil
	}
	_, looksUp := block.Blocks[0].Stmts[0].(*ir.BlockStmt)
	made := block.Blocks[0].Stmts[1]
	if kind, _ := madeBy(made); looksUp && kind != "" {
		return made
	}
	return nil
}
