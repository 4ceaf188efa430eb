package tactics

// A Shape is the most Endurance and Magic that a [Grid] covers.
type Shape struct{ Endurance, Magic int }

// A Grid holds a number for each Endurance and Magic from 0 up. Each such pair is a cell.
type Grid []float64

// Cells gives the length of a grid.
func (s Shape) Cells() int { return (s.Endurance + 1) * (s.Magic + 1) }

// Cell gives the index in a grid of some Endurance and Magic.
func (s Shape) Cell(endurance, magic int) int { return magic*(s.Endurance+1) + endurance }

// At gives the Endurance and Magic at an index in a grid.
func (s Shape) At(cell int) (endurance, magic int) {
	return cell % (s.Endurance + 1), cell / (s.Endurance + 1)
}
