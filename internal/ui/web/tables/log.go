package tables

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// A logPart is what the log's own page and the campaign's read from the stored log.
type logPart struct {
	Before int           // where the earlier part of the log, or of the recaps, starts
	Sought string        // the words that were searched for
	Recaps []table.Recap // the newest first
}

// readLog reads what a page asks for. On the log's own page, those entries take the place of the last ones.
func readLog(ctx context.Context, request pageRequest, entries *[]table.Entry) (part logPart, err error) {
	before := numberOr(request.query.Get("before"), math.MaxInt32)
	name := request.query.Get("page")
	part.Sought = strings.TrimSpace(request.query.Get("q"))
	switch {
	case name == "campaign":
		var more bool
		part.Recaps, more, err = request.place.Recaps(ctx, before)
		if more {
			part.Before = part.Recaps[len(part.Recaps)-1].Seq
		}
	case name == "log" && part.Sought != "":
		var found table.Found
		found, err = request.place.Search(ctx, part.Sought, before)
		slices.Reverse(found.Entries)
		*entries = found.Entries
		part.Before = found.Before
	case name == "log":
		*entries, part.Before, err = request.place.Earlier(ctx, before)
	}
	return part, err
}
