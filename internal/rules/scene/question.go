package scene

// A Question is the error of a step that the rules allow, but that its sender may regret. Its text says what would be
// lost. Only a sender who asked for care gets one, and the same step without that care is carried out.
type Question string

func (q Question) Error() string { return string(q) }
