// Package tactics finds the exact odds of the hero's checks and fights, and the best choice at every point of a fight.
// It holds no rule of its own: it runs the rules of package hero over every way that the dice can fall.
//
// # The model
//
// A fight is a Markov decision process. In each state the hero chooses an action, the dice choose the next state, and
// the caller says what each way of ending is worth. A state has two parts:
//
//   - A position: the foes' Endurance, the companions, the gear in hand, Honor, and whose attack is next.
//   - A cell: the hero's Endurance and Magic. A [Grid] holds one number for each cell.
//
// The rules look at the hero's Endurance only to see if it has run out. Magic matters in three levels: none, the last
// point, and more. So the rules are run for each position and level, not for each cell, and one [Graph] of positions
// serves every cell.
//
// # The steps
//
//  1. Explore (chart.go). A breadth-first search from the start tries every action in every position, for a hero with
//     too much Endurance to die. Each result is an edge: the next position, the damage to the hero, and its chance. A
//     position in which the fight is over is an [Exit], and any other is a node.
//  2. Order (chart.go). Nodes that differ only in whose attack is next make up a turn. Nobody heals in a fight, so the
//     only cycles are turns in which everybody misses. The turns therefore have a topological order.
//  3. Compile (compile.go). For each level of Magic, the graph is copied into a schedule: plain lists in the order in
//     which they are solved.
//  4. Solve (solve.go). Backward induction takes the cells from the least Endurance and Magic up, and in each cell the
//     turns from last to first. Every edge that leaves a turn or a cell then leads to a value that is already known.
//     The cycle within a turn is solved by policy iteration, with a closed form for each policy.
//
// The choices that solving makes are a [Plan]. Two more passes run the same schedules forwards: [Planner.Flow] gives
// the chance of each ending under a plan, and [Graph.Reach] gives the endings that are possible under any plan.
//
// Solving takes time in proportion to edges times cells, and size.go refuses a fight that would take too much. The
// tests hold it equal to value iteration over whole states.
package tactics
