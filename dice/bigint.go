package dice

import (
	"math"
	"math/big"
)

// These helpers leave their arguments as they are and give a new number, so that they are safe on shared weights.

// one is shared, and must never be changed.
var one = big.NewInt(1)

func sumOf(a, b *big.Int) *big.Int    { return new(big.Int).Add(a, b) }
func product(a, b *big.Int) *big.Int  { return new(big.Int).Mul(a, b) }
func quotient(a, b *big.Int) *big.Int { return new(big.Int).Quo(a, b) }

func raised(base *big.Int, n int64) *big.Int { return new(big.Int).Exp(base, big.NewInt(n), nil) }

// binomial gives C(n, k), the ways to choose k of n things.
func binomial(n, k int64) *big.Int { return new(big.Int).Binomial(n, k) }

// commonMultiple gives the least common multiple, a·(b/gcd).
func commonMultiple(a, b *big.Int) *big.Int {
	factor := new(big.Int).GCD(nil, nil, a, b)
	factor.Quo(b, factor)
	return product(a, factor)
}

// ratio gives a/b, for a no greater than b. It is quicker than a big.Rat, which would reduce the fraction first.
func ratio(a, b *big.Int) float64 {
	if b.BitLen() <= 53 { // a float64 holds both exactly
		return float64(a.Int64()) / float64(b.Int64())
	}
	var x, y big.Float
	x.SetPrec(64).SetInt(a)
	y.SetPrec(64).SetInt(b)
	f, _ := x.Quo(&x, &y).Float64()
	return f
}

// bitsOfPower gives about how many bits baseⁿ has, without working it out.
func bitsOfPower(base *big.Int, n int64) int {
	shift := max(0, base.BitLen()-60)
	leading := new(big.Int).Rsh(base, uint(shift)).Int64()
	log2 := math.Log2(float64(leading)) + float64(shift)
	return int(float64(n)*log2) + 1
}
