package table

import "golang.org/x/time/rate"

// PlayerWrites gives tests the table's limiter.
func (t *Table) PlayerWrites() *rate.Limiter { return t.playerWrites }

// SetPlayerWrites lets tests reach the limit without writing a whole burst.
func (t *Table) SetPlayerWrites(limiter *rate.Limiter) { t.playerWrites = limiter }
