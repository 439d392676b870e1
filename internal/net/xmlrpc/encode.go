package xmlrpc

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
)

// A record is an XML-RPC struct. It keeps its order, as a Python dict does.
type record []member

type member struct {
	name  string
	value any // nil, bool, int, string, []string or record
}

func encodeCall(method string, params ...any) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<?xml version="1.0"?><methodCall><methodName>%s</methodName><params>`, method)
	for _, param := range params {
		b.WriteString("<param>")
		encodeValue(&b, param)
		b.WriteString("</param>")
	}
	b.WriteString("</params></methodCall>")
	return b.Bytes()
}

func encodeValue(b *bytes.Buffer, value any) {
	b.WriteString("<value>")
	switch v := value.(type) {
	case bool:
		digit := 0
		if v {
			digit = 1
		}
		fmt.Fprintf(b, "<boolean>%d</boolean>", digit)
	case int:
		fmt.Fprintf(b, "<int>%d</int>", min(max(v, math.MinInt32), math.MaxInt32))
	case string:
		encodeText(b, "string", v)
	case []string:
		b.WriteString("<array><data>")
		for _, item := range v {
			encodeValue(b, item)
		}
		b.WriteString("</data></array>")
	case record:
		b.WriteString("<struct>")
		for _, m := range v {
			b.WriteString("<member>")
			encodeText(b, "name", m.name)
			encodeValue(b, m.value)
			b.WriteString("</member>")
		}
		b.WriteString("</struct>")
	default:
		b.WriteString("<nil/>")
	}
	b.WriteString("</value>")
}

func encodeText(b *bytes.Buffer, tag, content string) {
	fmt.Fprintf(b, "<%s>", tag)
	_ = xml.EscapeText(b, []byte(content)) // a Buffer takes every write
	fmt.Fprintf(b, "</%s>", tag)
}
