package tabletest

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/form"
)

// RandomPlay sends random commands from random seats, and undoes random steps. The commands are made from the game's
// own list of them, so a new one is tried as soon as it is defined.
type RandomPlay[S, P any] struct {
	People []Person[S, P] // the referee first
	// Weights says how much more often to try some commands, such as those that are often refused.
	Weights map[string]int
	// Values gives what is worth trying for an argument. If that is nothing, its kind and bounds decide.
	Values func(state *S, command, argument string) []any
	// Faults lists what is wrong with a state, judged apart from the game's own Mend.
	Faults func(state *S) []string

	random *rand.Rand
	sent   []string // what was carried out, to show if the test fails
	steps  []int    // those that can be undone
}

// Run carries out so many commands, some of them undos. After each, the stored state must be one that the rules allow,
// and must have needed no mending. The same seed gives the same commands and the same dice.
func (p *RandomPlay[S, P]) Run(seed uint64, commands int) {
	p.random = rand.New(rand.NewPCG(seed, 1))
	referee := p.People[0]
	seeded := dice.Seeded(seed)
	referee.Place.Table.Game().Dice = func() dice.Source { return seeded }
	state := referee.Stored()
	for tries := 0; len(p.sent) < commands; tries++ {
		if tries > 100*commands {
			p.fail("play does not go on")
		}
		if p.tryOne(state) {
			state = referee.Stored()
			p.check()
		}
	}
}

// tryOne sends a command or an undo, and reports if it was carried out.
func (p *RandomPlay[S, P]) tryOne(state *S) bool {
	referee := p.People[0]
	if len(p.steps) > 0 && p.random.IntN(30) == 0 {
		return p.undo()
	}
	command := p.pickCommand()
	sender := referee
	if !command.RefereeOnly {
		sender = pick(p.random, p.People)
	}
	args := map[string]any{"type": command.Type}
	for _, field := range command.Fields {
		if field.Required || p.random.IntN(3) == 0 {
			args[field.Name()] = p.value(state, command.Type, field)
		}
	}
	return p.send(sender, args) == nil
}

// undo takes back any step, but more often a late one, and agrees to undo those that depend on it.
func (p *RandomPlay[S, P]) undo() bool {
	back := p.random.IntN(1 + p.random.IntN(len(p.steps)))
	seq := p.steps[len(p.steps)-1-back]
	err := p.send(p.People[0], map[string]any{"type": "undo", "seq": seq})
	if _, needsMore := errors.AsType[table.DependentSteps](err); needsMore {
		if p.random.IntN(3) > 0 {
			return false // these take back so much that a fight would seldom last
		}
		err = p.send(p.People[0], map[string]any{"type": "undo", "seq": seq, "later": true})
	}
	if err != nil {
		p.fail("a step cannot be undone: " + err.Error())
	}
	return true
}

func (p *RandomPlay[S, P]) pickCommand() table.CommandInfo {
	var commands []table.CommandInfo
	for _, command := range p.People[0].Place.Table.Game().Commands {
		if !command.Common {
			weight := max(1, p.Weights[command.Type])
			commands = append(commands, slices.Repeat([]table.CommandInfo{command}, weight)...)
		}
	}
	return pick(p.random, commands)
}

func (p *RandomPlay[S, P]) value(state *S, command string, field form.Field) any {
	values := p.Values(state, command, field.Name())
	switch {
	case len(values) > 0:
		return pick(p.random, values)
	case field.Kind == form.ChoiceKind:
		return pick(p.random, field.Options)
	case field.Kind == form.FlagKind:
		return p.random.IntN(2) == 0
	case field.Kind == form.NumberKind:
		return max(field.Low, min(field.High, p.random.IntN(13)-2))
	}
	return nil
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// send tries a command, which may be refused but must not fail in any other way.
func (p *RandomPlay[S, P]) send(sender Person[S, P], args map[string]any) error {
	text, _ := json.Marshal(args) // they are plain values
	_, err := sender.Try("%s", text)
	if _, refused := refusal.As(err); refused {
		return err
	}
	p.sent = append(p.sent, string(text))
	if err != nil {
		p.fail(err.Error())
	}
	return nil
}

// check looks at the last step and the state that it left.
func (p *RandomPlay[S, P]) check() {
	referee := p.People[0]
	view := referee.View()
	entry := view.Log[len(view.Log)-1]
	p.steps = slices.DeleteFunc(p.steps, func(seq int) bool { return slices.Contains(entry.Undoes, seq) })
	if entry.Undoable() {
		p.steps = append(p.steps, entry.Seq)
	}
	stored := referee.Stored()
	if err := referee.rules.Check(stored); err != nil {
		p.fail(err.Error())
	}
	faults := p.Faults(stored)
	faults = append(faults, referee.rules.Mend(stored, view.Pack)...)
	for _, line := range entry.Lines {
		if strings.HasPrefix(line.Text, "Mended") {
			faults = append(faults, line.Text)
		}
	}
	if len(faults) > 0 {
		p.fail(strings.Join(faults, "\n"))
	}
}

func (p *RandomPlay[S, P]) fail(why string) {
	p.People[0].t.Fatalf("%s\nafter:\n%s", why, strings.Join(p.sent, "\n"))
}
