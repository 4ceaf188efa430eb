package tables

import (
	"context"
	"math"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// A logPart is what the log's own page needs besides its entries.
type logPart struct {
	Before int // where the earlier part of the log starts
}

// readLog puts the entries that the log's own page asks for in place of the last ones.
func readLog(ctx context.Context, request pageRequest, entries *[]table.Entry) (part logPart, err error) {
	if request.query.Get("page") != "log" {
		return part, nil
	}
	*entries, part.Before, err = request.place.Earlier(ctx, numberOr(request.query.Get("before"), math.MaxInt32))
	return part, err
}
