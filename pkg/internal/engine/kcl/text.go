package kcl

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// excerpt shortens users' text for a message.
func excerpt(text string) string { return fmt.Sprintf("%.200s", text) }

func scalarText(v value) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		text := strconv.FormatFloat(v, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return text
	case string:
		return v
	case quantity:
		return v.text
	case *function:
		return "function"
	}
	return "Undefined"
}

// printer builds a string, and pays for each piece before it takes it.
type printer struct {
	*run
	text strings.Builder
}

func (p *printer) String() string { return p.text.String() }

func (p *printer) write(text string) {
	p.spendBytes(len(text))
	p.text.WriteString(text)
}

func (p *printer) separate(position int) {
	if position > 0 {
		p.write(", ")
	}
}

// print writes what str() gives. Strings are quoted in a dict, and not in a list.
func (p *printer) print(v value) {
	p.enter()
	defer p.leave()
	switch v := v.(type) {
	case *list:
		p.write("[")
		for i, item := range v.items {
			p.separate(i)
			p.print(item)
		}
		p.write("]")
	case *dict:
		p.write("{")
		for i, each := range v.entries {
			p.separate(i)
			p.write(quoted(each.key) + ": ")
			if text, isText := each.value.(string); isText {
				p.write(quoted(text))
			} else {
				p.print(each.value)
			}
		}
		p.write("}")
	default:
		p.write(scalarText(known(v)))
	}
}

func quoted(text string) string {
	switch {
	case !strings.Contains(text, `"`):
		return "'" + text + "'"
	case !strings.Contains(text, "'"):
		return `"` + text + `"`
	}
	return `"` + strings.ReplaceAll(text, `"`, `\"`) + `"`
}

// printJSON writes what ${v: #json} gives.
func (p *printer) printJSON(v value) {
	p.enter()
	defer p.leave()
	written := 0
	switch v := v.(type) {
	case nil, undefined:
		p.write("null")
	case bool:
		p.write(strconv.FormatBool(v))
	case int64:
		p.print(v)
	case float64:
		if size := math.Abs(v); size != 0 && (size < 1e-5 || size >= 1e15) {
			refuse(p.here, "#json of a float that needs an exponent", "")
		}
		p.print(v)
	case string:
		p.printJSONString(v)
	case *list:
		p.write("[")
		for _, item := range v.items {
			if p.isPrinted(item) {
				p.separate(written)
				p.printJSON(item)
				written++
			}
		}
		p.write("]")
	case *dict:
		p.write("{")
		for _, each := range v.entries {
			if p.isPrinted(each.value) {
				p.separate(written)
				p.printJSONString(each.key)
				p.write(": ")
				p.printJSON(each.value)
				written++
			}
		}
		p.write("}")
	default:
		refuse(p.here, "#json of a "+string(kindOf(v)), "")
	}
}

// printJSONString escapes less than encoding/json does, and no more than JSON demands.
func (p *printer) printJSONString(text string) {
	p.spendBytes(len(text))
	p.text.WriteByte('"')
	for _, character := range text {
		if short := strings.IndexRune("\"\\\b\f\n\r\t", character); short >= 0 {
			p.write(`\` + `"\bfnrt`[short:short+1])
		} else if character < ' ' {
			p.write(fmt.Sprintf(`\u%04x`, character))
		} else {
			p.text.WriteRune(character)
		}
	}
	p.text.WriteByte('"')
}

// format is the method of that name. It takes {}, {0} and {name}, and a precision such as {:.2f} for a float.
func (r *run) format(template string, positional []value, named *dict) string {
	p := printer{run: r}
	automatic := 0
	for {
		brace := strings.IndexAny(template, "{}")
		if brace < 0 {
			p.write(template)
			return p.String()
		}
		p.write(template[:brace])
		template = template[brace:]
		if strings.HasPrefix(template, "{{") || strings.HasPrefix(template, "}}") {
			p.write(template[:1])
			template = template[2:]
			continue
		}
		field, rest, isClosed := strings.Cut(template[1:], "}")
		if !isClosed || template[0] == '}' {
			fail(r.here, "the format has a brace without a partner")
		}
		template = rest
		name, spec, _ := strings.Cut(field, ":")
		position, err := strconv.Atoi(name)
		switch {
		case name == "":
			position = automatic
			automatic++
		case strings.ContainsAny(name, "{[].!+-") || (err == nil && automatic > 0):
			refuse(r.here, "the format field {"+excerpt(field)+"}", "")
		case err != nil:
			found := r.find(named, name)
			if found == nil {
				fail(r.here, "the format needs the argument %s", excerpt(name))
			}
			p.printField(found.value, spec)
			continue
		}
		p.printField(positional[r.position(int64(position), len(positional))], spec)
	}
}

func (p *printer) printField(v value, spec string) {
	number, isFloat := v.(float64)
	switch {
	case spec == "" && (!isFloat || number == 0 || (1e-4 <= math.Abs(number) && math.Abs(number) < 1e15)):
		p.print(v)
	case isFloat && len(spec) == 3 && spec[0] == '.' && isDigit(spec[1]) && spec[2] == 'f' && !isTie(number, spec[1]):
		p.write(strconv.FormatFloat(number, 'f', int(spec[1]-'0'), 64))
	default:
		refuse(p.here, "formatting a "+string(kindOf(v))+" as {:"+excerpt(spec)+"}", "use ${…}, or {:.2f} for a float")
	}
}

// isTie reports whether a number lies halfway between two with that many decimals. How KCL rounds it is not certain.
func isTie(number float64, decimals byte) bool {
	_, fraction := math.Modf(math.Ldexp(math.Abs(number), int(decimals-'0')))
	return fraction == 0.5
}
