package table

// The draft of a recap comes from the steps since the last one that still stand. Putting their old values back gives
// the state as the evening began. The game compares that with the state now, and reads the steps for what lay between.

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Evening is what a game makes a recap from. Nothing in it may be changed.
type Evening[S, P any] struct {
	Before, After *S
	Pack          *P
	Steps         Steps
}

// Steps are entries that are not undone. They have only the lines that everyone saw, but all their changes.
type Steps []Entry

// A Topic is one part of a recap, such as its loot. One with no items is left out.
type Topic struct {
	Title string
	Items []string
}

// changes lists the changes to the values at a path in the game's state. The key "*" stands for any.
func (steps Steps) changes(path []string) (changes []Change) {
	path = slices.Concat([]string{"game"}, path)
	for _, entry := range steps {
		for _, change := range entry.Changes {
			if len(change.Path) == len(path) && change.Under(path...) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// Texts lists the texts that were put at a path in the game's state, each once and in order.
func (steps Steps) Texts(path ...string) (texts []string) {
	for _, change := range steps.changes(path) {
		var text string
		err := json.Unmarshal(change.After, &text)
		if err == nil && text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// Removed lists the members that some steps took out of the roster with that key, as they last were.
func Removed[T any](steps Steps, roster string) (members []*T) {
	for _, change := range steps.changes([]string{roster, "*"}) {
		member := new(T)
		if change.After == nil && json.Unmarshal(change.Before, member) == nil {
			members = append(members, member)
		}
	}
	return members
}

// Added gives a member as some steps put it into the roster with that key, or nil if they did not.
func Added[T any](steps Steps, roster string, id scene.ID) *T {
	for _, change := range steps.changes([]string{roster, fmt.Sprint(id)}) {
		member := new(T)
		if json.Unmarshal(change.After, member) == nil {
			return member
		}
	}
	return nil
}

// Fights gives the topics of the fights that ended, each by its foes. Those are in the roster with that key, and name
// gives what the players call one, or nothing if it took no part.
func Fights[T any](steps Steps, roster string, name func(*T) string) (won, left Topic) {
	won.Title = "Fights won"
	left.Title = "Fights fled or broken off"
	for _, entry := range steps {
		if !slices.ContainsFunc(entry.Lines, func(l scene.Line) bool { return l.Text == "The fight is over." }) {
			continue
		}
		var names []string
		for _, foe := range Removed[T](Steps{entry}, roster) {
			names = append(names, name(foe))
		}
		topic := &won
		if entry.Type == "end-fight" { // a fight with no foe left standing ends by itself
			topic = &left
		}
		if foes := counted(names); foes != "" {
			topic.Items = append(topic.Items, foes)
		}
	}
	return won, left
}

// counted writes names as in "Ogre, Rat ×3".
func counted(names []string) string {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	delete(counts, "")
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if n := counts[name]; n > 1 {
			name = fmt.Sprintf("%s ×%d", name, n)
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, ", ")
}

// Mention reports if everyone was told some words.
func (steps Steps) Mention(words string) bool {
	hasThem := func(l scene.Line) bool { return strings.Contains(strings.ToLower(l.Text), strings.ToLower(words)) }
	return slices.ContainsFunc(steps, func(e Entry) bool { return slices.ContainsFunc(e.Lines, hasThem) })
}

// maxEveningSteps is how far back a recap goes, which is many evenings.
const maxEveningSteps = 5000

// stepsSince gives the steps that stand after a number.
func (s *step) stepsSince(seq int) (steps Steps, err error) {
	for entry, err := range s.log(max(seq, s.entry.Seq-maxEveningSteps)) {
		if err != nil {
			return nil, err
		}
		if entry.Undoable() {
			public, _ := entry.seenBy(Seat{})
			entry.Lines = public.Lines
			steps = append(steps, entry)
		}
	}
	return steps, nil
}

func (c *gameContents[S, P]) recap(steps []Entry) ([]Topic, error) {
	if c.rules.Campaign.Recap == nil {
		return nil, nil
	}
	after, err := c.decode()
	if err != nil {
		return nil, err
	}
	before, err := c.rules.contents(c.pack, without(c.state, steps)).decode()
	if err != nil {
		return nil, err
	}
	evening := Evening[S, P]{Before: before.Game, After: after.Game, Pack: c.pack, Steps: steps}
	return c.rules.Campaign.Recap(evening), nil
}

// maxTopic is the most characters in a topic, so that a draft is never too long to be shared.
const maxTopic = 1800

// asTyped keeps names from being read as Markdown or HTML.
var asTyped = strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "_", `\_`, "[", `\[`, "`", "\\`")

// writeTopics gives the text of a draft, in Markdown.
func writeTopics(topics []Topic) string {
	var lines []string
	for _, topic := range topics {
		if len(topic.Items) > 0 {
			items := asTyped.Replace(strings.Join(topic.Items, "; "))
			lines = append(lines, fmt.Sprintf("**%s:** %.*s.", topic.Title, maxTopic, items))
		}
	}
	return strings.Join(lines, "\n")
}
