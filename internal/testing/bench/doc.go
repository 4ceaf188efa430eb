// Package bench holds the benchmarks that compare Rollbook with its peers. docs/performance.md says how to run them.
package bench
