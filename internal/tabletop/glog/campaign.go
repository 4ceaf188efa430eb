package glog

import (
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

var campaign = table.Campaign[rules.State, rules.Pack]{}
