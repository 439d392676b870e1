package export

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
)

// A table takes rows of cells. A cell is nil where a value is missing.
type table interface {
	add(cells ...any) error
	flush() error
}

// number makes a cell of a figure, which is missing unless it is finite.
func number(value float64) any {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return nil
	}
	return value
}

// optional makes a cell of text, which is missing if it is empty.
func optional(text string) any {
	if text == "" {
		return nil
	}
	return text
}

type csvTable struct {
	out    *csv.Writer
	fields []string
}

func newCSV(out io.Writer, columns []string) table {
	t := &csvTable{out: csv.NewWriter(out)}
	_ = t.out.Write(columns) // flush reports a failure
	return t
}

// formula finds where a spreadsheet would start one. Where the list separator is a
// semicolon, a cell also starts after each of those and after each line end.
var formula = regexp.MustCompile(`(^|[;\n])([\s"]*[-=+@＝＋－＠])`)

func (t *csvTable) add(cells ...any) error {
	t.fields = t.fields[:0]
	for _, cell := range cells {
		var field string
		switch value := cell.(type) {
		case nil:
		case string:
			field = formula.ReplaceAllString(value, "$1'$2")
		case json.RawMessage:
			field = formula.ReplaceAllString(string(value), "$1'$2")
		case float64:
			field = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			field = fmt.Sprint(value)
		}
		t.fields = append(t.fields, field)
	}
	return t.out.Write(t.fields)
}

func (t *csvTable) flush() error {
	t.out.Flush()
	return t.out.Error()
}

type jsonTable struct {
	out     *bufio.Writer
	columns []string
	line    []byte
}

func newJSONL(out io.Writer, columns []string) table {
	return &jsonTable{out: bufio.NewWriter(out), columns: columns}
}

// add keeps the order of the columns, which a map would lose.
func (t *jsonTable) add(cells ...any) (err error) {
	t.line = append(t.line[:0], '{')
	for i, cell := range cells {
		value, failure := json.Marshal(cell)
		err = cmp.Or(err, failure)
		t.line = append(append(append(strconv.AppendQuote(t.line, t.columns[i]), ':'), value...), ',')
	}
	t.line = append(t.line[:len(t.line)-1], "}\n"...)
	if err == nil {
		_, err = t.out.Write(t.line)
	}
	return err
}

func (t *jsonTable) flush() error { return t.out.Flush() }
