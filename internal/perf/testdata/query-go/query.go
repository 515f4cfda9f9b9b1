// Package query is an interpreter: it spends its time in small public methods, and in no library.
package query

import "fmt"

// Value is a Number or a Truth.
type Value interface{ Kind() string }

type (
	Number int64
	Truth  bool
)

func (Number) Kind() string { return "number" }
func (Truth) Kind() string  { return "truth" }

// Row has the columns a, b and c.
type Row struct{ cells []Value }

func (r *Row) Cell(column int) Value { return r.cells[column] }

type Table struct{ rows []*Row }

func NewTable(size int) *Table {
	t := &Table{}
	for i := 0; i < size; i++ {
		t.rows = append(t.rows, &Row{[]Value{Number(i), Number(i % 97), Number(i * i % 1009)}})
	}
	return t
}

// Sum answers a query such as "a * 2 where b < c".
func (t *Table) Sum(query string) (total int64, err error) {
	p := &Parser{tokens: Split(query)}
	term := p.Parse(0)
	if p.Take() != "where" {
		return 0, fmt.Errorf("%q has no condition", query)
	}
	condition := p.Parse(0)
	for _, row := range t.rows {
		if condition.Eval(row) == Truth(true) {
			total += int64(term.Eval(row).(Number))
		}
	}
	return total, nil
}

type Node interface{ Eval(*Row) Value }

type Constant struct{ value Value }

func (c *Constant) Eval(*Row) Value { return c.value }

type Column struct{ index int }

func (c *Column) Eval(row *Row) Value { return row.Cell(c.index) }

type Operation struct {
	operator    byte
	left, right Node
}

func (o *Operation) Eval(row *Row) Value {
	left := o.left.Eval(row)
	switch {
	case o.operator == '&' && left == Truth(false), o.operator == '|' && left == Truth(true):
		return left
	case o.operator == '&', o.operator == '|':
		return o.right.Eval(row)
	}
	return left.(Number).Apply(o.operator, o.right.Eval(row).(Number))
}

func (n Number) Apply(operator byte, other Number) Value {
	switch operator {
	case '+':
		return n + other
	case '-':
		return n - other
	case '*':
		return n * other
	case '%':
		return n % other
	case '<':
		return Truth(n < other)
	}
	return Truth(n > other)
}
