package scene

// A RandomTable is a list to roll on.
type RandomTable struct {
	Named
}
