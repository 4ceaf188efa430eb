package scene

// Attached names what a monster, a room or a hex carries for the referee.
type Attached struct {
	Tables  []string `json:"tables,omitempty"`
	Picture string   `json:"picture,omitempty"`
}
