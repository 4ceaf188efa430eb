package dice

import (
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lookalikes are what word processors and phones make of the operators.
var lookalikes = map[rune]rune{'−': '-', '–': '-', '×': '*', '÷': '/'}

// skipSpaces gives the position of the next character that is not a space.
func (p *parser) skipSpaces(pos int) int {
	return len(p.text) - len(strings.TrimLeftFunc(p.text[pos:], unicode.IsSpace))
}

// next gives the position of the next token.
func (p *parser) next() int { return p.skipSpaces(p.pos) }

func (p *parser) afterSpace() bool { return p.next() > p.pos }

// match gives the position after word if that comes next, whatever its case and spacing.
func (p *parser) match(word string) (int, bool) {
	pos := p.pos
	for _, want := range word {
		pos = p.skipSpaces(pos)
		r, size := utf8.DecodeRuneInString(p.text[pos:])
		if size == 0 || unicode.ToLower(r) != want && lookalikes[r] != want {
			return 0, false
		}
		pos += size
	}
	return pos, true
}

func (p *parser) sees(word string) bool {
	_, ok := p.match(word)
	return ok
}

// accept takes the first of the words that comes next.
func (p *parser) accept(words ...string) bool {
	for _, word := range words {
		if end, ok := p.match(word); ok {
			p.pos = end
			return true
		}
	}
	return false
}

func (p *parser) expect(word string, opened int) {
	if p.accept(word) {
		return
	}
	if p.next() == len(p.text) {
		p.fail(opened, "this bracket is never closed; add %q", word)
	}
	p.unexpected(`"` + word + `"`)
}

func (p *parser) seesDigit() bool {
	pos := p.next()
	return pos < len(p.text) && isDigit(p.text[pos])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (p *parser) literal() *constant {
	start := p.next()
	end := start
	digits := func() {
		for end < len(p.text) && isDigit(p.text[end]) {
			end++
		}
	}
	digits()
	if end+1 < len(p.text) && p.text[end] == '.' && isDigit(p.text[end+1]) {
		end++
		digits()
	}
	p.pos = end
	exact, _ := new(big.Rat).SetString(p.text[start:end] + "e0") // the exponent keeps "010" decimal
	value, err := fromRat(exact)
	if err != nil {
		p.fail(start, "%v", err)
	}
	return &constant{value: value, text: p.text[start:end]}
}

func (p *parser) relation() *relation {
	switch {
	case p.accept(">=", "≥"):
		return atLeast
	case p.accept("<=", "≤"):
		return atMost
	case p.accept("!=", "<>", "≠"):
		return notEqual
	case p.accept(">"):
		return over
	case p.accept("<"):
		return under
	case p.accept("==", "="):
		return equal
	}
	return nil
}

// unexpected stops at the next token, which is not what the grammar wants.
func (p *parser) unexpected(wanted string) {
	pos := p.next()
	rest := []rune(p.text[pos:])
	if len(rest) == 0 {
		p.fail(pos, "the expression ends where %s should follow", wanted)
	}
	n := 1
	for n < min(len(rest), 20) && unicode.IsLetter(rest[0]) && unicode.IsLetter(rest[n]) {
		n++
	}
	hint := ""
	switch {
	case rest[0] == '^':
		hint = "; write a power as **"
	case unicode.IsLetter(rest[0]):
		hint = "; put a label in [square brackets], or a note after #"
	}
	p.fail(pos, "found %q where %s should be%s", string(rest[:n]), wanted, hint)
}
