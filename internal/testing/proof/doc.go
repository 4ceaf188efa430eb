// Package proof holds the tests that run the real program: under faults, on what earlier releases stored, and as the
// docs say.
package proof
