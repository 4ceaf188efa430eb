package scene

import "slices"

// FollowValue gives a creature the value that its entry in a pack has now, unless its own was set by hand and so
// differs from what the entry had. It reports if that changed anything.
func FollowValue[T comparable](own *T, was, now T) bool {
	if *own != was || was == now {
		return false
	}
	*own = now
	return true
}

// FollowList is [FollowValue] for a list.
func FollowList[T comparable](own *[]T, was, now []T) bool {
	if !slices.Equal(*own, was) || slices.Equal(was, now) {
		return false
	}
	*own = slices.Clone(now)
	return true
}
