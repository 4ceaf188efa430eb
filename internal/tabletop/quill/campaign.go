package quill

import (
	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var campaign = table.Campaign[rules.State, rules.Pack]{}
