package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A packReport is what check finds in a pack.
type packReport struct {
	File     string          `json:"file"`
	Rules    string          `json:"rules"`
	Findings source.Problems `json:"findings"`
}

// checkPack reads the last of some files as a table would, over the others and the built-in pack.
func checkPack(cmd *cobra.Command, files []string) error {
	var packs []table.Pack
	for _, file := range files {
		pack, err := readPackFile(file)
		if err != nil {
			return err
		}
		packs = append(packs, pack)
	}
	r, err := checkPacks(packs)
	if err != nil {
		return err
	}
	if err := report(cmd, r, r.describe); err != nil {
		return err
	}
	if len(r.Findings) > 0 {
		return errSaid
	}
	return nil
}

func readPackFile(file string) (table.Pack, error) {
	data, err := source.ReadUpTo(file, packfile.MaxZip)
	if err != nil {
		return table.Pack{}, err
	}
	bundle, err := packfile.Open(filepath.Clean(file), data)
	return table.Pack{File: bundle.File, Text: bundle.Text}, err
}

// checkPacks reports for the game that the last pack names. If it names none, that is the game which it fits best.
func checkPacks(packs []table.Pack) (best packReport, err error) {
	last := packs[len(packs)-1]
	tree, _ := source.ParseTree(last.File, last.Text) // each game reports its faults
	for _, game := range []*table.Game{glog.Rules.Game(), quill.Rules.Game()} {
		err := game.CheckPacks(packs...)
		problems, hasLines := errors.AsType[source.Problems](err)
		if err != nil && !hasLines {
			return best, err
		}
		r := packReport{File: last.File, Rules: game.ID, Findings: append(source.Problems{}, problems...)}
		if strings.EqualFold(tree.At("rules").Text, game.ID) {
			return r, nil
		}
		if best.Rules == "" || len(r.Findings) < len(best.Findings) {
			best = r
		}
	}
	return best, nil
}

func (r packReport) describe() string {
	if len(r.Findings) == 0 {
		return fmt.Sprintf("%s is a sound pack for %s.", r.File, r.Rules)
	}
	return r.Findings.Error() + "\n" + fmt.Sprintf("A table of %s would refuse this pack.", r.Rules)
}
