// Rollbook plays three rules-light tabletop games and knows their exact odds.
package main

import (
	"os"

	"github.com/rollbook/rollbook/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
