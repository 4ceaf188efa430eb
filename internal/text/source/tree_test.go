package source_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/text/source"
)

var awkward = []string{
	"a", "é", "1", "010", "no", "null", "~", " ", " ", "\n", "\n", "\n\n", "\t", "\u00a0", ":", ": ",
	"- ", "* ", "• ",
	"#", " #", "“", "”", "‘", "’", `"`, "'", `\`, "[", "]", "{", "}", ",", "|", ">", "&", "!",
	"?", "---", "...", "🎲", "\x01", "%", "<<", "(", "+", ".",
}

func awkwardText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(7) {
		text.WriteString(awkward[random.IntN(len(awkward))])
	}
	return strings.TrimSpace(text.String())
}

func awkwardTree(random *rand.Rand, shape source.Shape, depth int) source.Tree {
	tree := source.Tree{Shape: shape}
	if shape == source.TextShape || depth == 0 {
		return source.Tree{Text: awkwardText(random)}
	}
	for range 1 + random.IntN(3) {
		part := awkwardTree(random, source.Shape(random.IntN(3)), depth-1)
		if shape == source.MapShape {
			tree = tree.With(strings.Join(strings.Fields(awkwardText(random)), " "), part)
		} else {
			tree.Parts = append(tree.Parts, part)
		}
	}
	return tree
}

func TestATreeReadsBackAsItWasWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		tree := awkwardTree(random, source.MapShape, 3)
		text, paths := tree.YAML()
		got, err := source.ParseTree("t.yaml", text)
		if err != nil || !reflect.DeepEqual(tree, got) || len(paths) != strings.Count(text, "\n") {
			t.Fatalf("%v\n%s\n%s", err, text, cmp.Diff(tree, got))
		}
		data, _ := json.Marshal(tree)
		if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(tree, got) {
			t.Fatalf("%s comes back as %v, %v", data, got, err)
		}
	}
}
