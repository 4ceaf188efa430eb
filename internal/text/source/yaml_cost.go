package source

import (
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/token"
)

// This file guards the YAML parser, which cannot be stopped, and whose cost can grow with the square of a file:
//
//   - It stores with every value the path of keys that leads to it.
//   - For each key of an indented map, it copies the list of all the keys that follow.
//   - For each value that is left empty, it moves all the tokens that follow.
//
// One pass over the tokens keeps a stack of the keys, list items and brackets that are open, and adds up those costs.

// The limits are each many times what the largest built-in pack needs.
const (
	maxNesting = 40
	maxMarks   = 300_000 // of punctuation, which is counted before the text is cut into tokens
	maxTokens  = 200_000
	maxCost    = 60_000_000 // in bytes of paths, or in keys that are copied

	tokensMovedPerCost = 32
)

const tooManyValues = "there are too many values to read by this line; remove some, or split the file"

// firstTooLong gives the line, from 1, at which a text passes maxMarks, or else 0.
func firstTooLong(text string) int {
	marks, line := 0, 1
	for _, r := range text {
		if strings.ContainsRune("\n,:[]{}-?&*!", r) {
			marks++
		}
		if marks > maxMarks {
			return line
		}
		if r == '\n' {
			line++
		}
	}
	return 0
}

// firstTooCostly gives the token at which a limit is passed, and says which. It gives nil if none is.
func firstTooCostly(tokens token.Tokens) (at *token.Token, problem string) {
	if len(tokens) > maxTokens {
		return tokens[maxTokens], tooManyValues
	}
	m := costMeter{open: []level{{kind: token.DocumentHeaderType}}, emptyCost: len(tokens) / tokensMovedPerCost}
	for _, t := range tokens {
		m.read(t)
		if len(m.open)-1+m.prefixes > maxNesting {
			return t, fmt.Sprintf("this is nested more than %d deep", maxNesting)
		}
		if m.cost > maxCost {
			return t, "by this line there are too many values under one key, or under keys that are too long; " +
				"shorten the keys, or remove some values"
		}
	}
	return nil, ""
}

// A costMeter adds up what some tokens will cost the parser.
type costMeter struct {
	open      []level // the document first
	cost      int
	emptyCost int // of each value that is left empty
	prefixes  int // anchors and tags in a row, each of which nests what follows

	// line and column are where the key or value that is being read starts, with its anchors and tags.
	line, column int
}

// A level is a key, a list's item or a bracket that is open.
type level struct {
	kind      token.Type // of the token that opened it
	column    int
	path      int  // the length of the path to its values
	keys      int  // directly inside it, so far
	filled    bool // it has a value
	bracketed bool // it is a bracket or is inside one, so indentation does not close it
}

func (l *level) isBracket() bool {
	return l.kind == token.SequenceStartType || l.kind == token.MappingStartType
}

func (m *costMeter) top() *level { return &m.open[len(m.open)-1] }

func (m *costMeter) read(t *token.Token) {
	if t.Position.Line != m.line {
		m.line = t.Position.Line
		m.column = t.Position.Column
	}
	switch t.Type {
	case token.CommentType:
	case token.AnchorType, token.TagType:
		m.prefixes++
	case token.SequenceStartType, token.MappingStartType:
		m.push(t, 0)
	case token.SequenceEndType, token.MappingEndType:
		m.endBracketItem()
		if m.top().isBracket() {
			m.pop()
		}
	case token.CollectEntryType:
		m.endBracketItem()
	case token.SequenceEntryType, token.MappingKeyType:
		m.column = t.Position.Column
		m.startEntry(t, 0)
	case token.MappingValueType:
		m.readColon(t)
	default:
		m.readScalar(t)
	}
}

func (m *costMeter) readScalar(t *token.Token) {
	top := m.top()
	if top.kind == token.MappingKeyType { // after "?", this is the key
		top.path += len(t.Value)
	}
	if t.NextType() != token.MappingValueType {
		top.filled = true
	}
	if t.PreviousType() != token.AnchorType {
		m.prefixes = 0
	}
	m.cost += top.path
}

func (m *costMeter) readColon(t *token.Token) {
	if top := m.top(); top.kind == token.MappingKeyType { // its "?" has opened the level already
		top.kind = token.MappingValueType
	} else if t.Prev != nil {
		m.startEntry(t, len(t.Prev.Value))
	}
}

// startEntry closes the entries that a key or a list's item is not inside, and opens its own level.
func (m *costMeter) startEntry(t *token.Token, keyLength int) {
	isItem := t.Type == token.SequenceEntryType
	for len(m.open) > 1 && !m.top().bracketed && m.top().column >= m.column {
		top := m.top()
		if isItem && top.kind != token.SequenceEntryType && top.column == m.column {
			break // a list need not be indented under its key
		}
		m.pop()
	}
	if !isItem && !m.top().bracketed {
		m.cost += m.top().keys
		m.top().keys++
	}
	m.push(t, keyLength)
}

// endBracketItem closes all that is open inside the innermost bracket.
func (m *costMeter) endBracketItem() {
	if m.top().kind == token.MappingStartType { // a key with no colon has an empty value
		m.cost += m.emptyCost
	}
	for m.top().bracketed && !m.top().isBracket() {
		m.pop()
	}
}

func (m *costMeter) push(t *token.Token, keyLength int) {
	const punctuation = 4 // that a path has for each level, about
	parent := m.top()
	parent.filled = true
	l := level{kind: t.Type, column: m.column, path: parent.path + keyLength + punctuation}
	l.bracketed = parent.bracketed || l.isBracket()
	l.filled = l.isBracket()
	m.open = append(m.open, l)
	m.cost += l.path
	m.prefixes = 0
	m.line = 0 // the next token starts a key or a value
}

func (m *costMeter) pop() {
	if !m.top().filled {
		m.cost += m.emptyCost
	}
	m.open = m.open[:len(m.open)-1]
}
