package dice

import (
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The parser has no list of tokens. It looks at the text itself, since what a character means depends on where it
// stands: "d" starts a die or drops one, and "%" is a hundred sides or a remainder. A method named sees… only looks,
// and accept also moves on.

// lookalikes are what word processors and phones make of the operators.
var lookalikes = map[rune]rune{'−': '-', '–': '-', '×': '*', '÷': '/'}

// skipSpaces gives the position of the next character that is not a space.
func (p *parser) skipSpaces(pos int) int {
	return len(p.text) - len(strings.TrimLeftFunc(p.text[pos:], unicode.IsSpace))
}

// next gives the position of the next token.
func (p *parser) next() int { return p.skipSpaces(p.pos) }

// afterSpace reports if a space comes before the next token.
func (p *parser) afterSpace() bool { return p.next() > p.pos }

// match gives the position after word if that comes next, whatever its case and spacing.
func (p *parser) match(word string) (int, bool) {
	pos := p.pos
	for _, want := range word {
		pos = p.skipSpaces(pos)
		r, size := utf8.DecodeRuneInString(p.text[pos:])
		same := unicode.ToLower(r) == want || lookalikes[r] == want
		if size == 0 || !same {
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

// expectClosing takes the bracket that closes the one at the position opened, or fails.
func (p *parser) expectClosing(word string, opened int) {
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

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// skipDigits gives the position of the next character that is not a digit.
func (p *parser) skipDigits(pos int) int {
	for pos < len(p.text) && isDigit(p.text[pos]) {
		pos++
	}
	return pos
}

// literal reads a number such as "12" or "0.5".
func (p *parser) literal() *constant {
	start := p.next()
	end := p.skipDigits(start)
	if end+1 < len(p.text) && p.text[end] == '.' && isDigit(p.text[end+1]) {
		end = p.skipDigits(end + 1)
	}
	p.pos = end
	exact, _ := new(big.Rat).SetString(p.text[start:end] + "e0") // the exponent keeps "010" decimal
	value, err := fromRat(exact)
	if err != nil {
		p.fail(start, "%v", err)
	}
	return &constant{value: value, text: p.text[start:end]}
}

// relation reads a comparison. It gives nil if none comes next.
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
	length := 1 // of what the message quotes: one character, or a word
	hint := ""
	switch {
	case rest[0] == '^':
		hint = "; write a power as **"
	case unicode.IsLetter(rest[0]):
		hint = "; put a label in [square brackets], or a note after #"
		for length < min(len(rest), 20) && unicode.IsLetter(rest[length]) {
			length++
		}
	}
	p.fail(pos, "found %q where %s should be%s", string(rest[:length]), wanted, hint)
}
