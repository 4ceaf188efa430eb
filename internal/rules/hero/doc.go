// Package hero holds the rules of the solo gamebook, numbered as in docs/hero-rules.md.
//
// The rules are pure. They change a [Sheet] or a [Fight], which are plain comparable values, and they take their dice
// from a [scene.Scene] and leave their account in it. Copy the values first to keep the state before.
package hero
