package dice

import (
	"errors"
	"math/big"
	"math/bits"
)

// A number is an exact fraction in lowest terms, with den > 0. Both parts stay within maxValue.
type number struct{ num, den int64 }

var (
	errTooLarge      = errors.New("a number here would pass 1,000,000,000,000,000")
	errDivideByZero  = errors.New("this divides by zero")
	errFractionPower = errors.New("a power must be a whole number")
)

func whole(n int64) number { return number{n, 1} }

func truth(b bool) number {
	if b {
		return whole(1)
	}
	return whole(0)
}

func (a number) rat() *big.Rat  { return big.NewRat(a.num, a.den) }
func (a number) float() float64 { return float64(a.num) / float64(a.den) }
func (a number) neg() number    { return number{-a.num, a.den} }

func (a number) floor() int64 {
	if a.den == 1 {
		return a.num
	}
	if a.num < 0 {
		return (a.num - a.den + 1) / a.den
	}
	return a.num / a.den
}

func (a number) compare(b number) int {
	if a.den != b.den {
		return a.rat().Cmp(b.rat())
	}
	return int(max(-1, min(1, a.num-b.num)))
}

func checked(n int64) (number, error) {
	if n > maxValue || n < -maxValue {
		return number{}, errTooLarge
	}
	return whole(n), nil
}

func fromRat(r *big.Rat) (number, error) {
	limit := big.NewInt(maxValue)
	if r.Num().CmpAbs(limit) > 0 || r.Denom().Cmp(limit) > 0 {
		return number{}, errTooLarge
	}
	return number{r.Num().Int64(), r.Denom().Int64()}, nil
}

func add(a, b number) (number, error) {
	if a.den == 1 && b.den == 1 {
		return checked(a.num + b.num)
	}
	return fromRat(new(big.Rat).Add(a.rat(), b.rat()))
}

func subtract(a, b number) (number, error) { return add(a, b.neg()) }

func multiply(a, b number) (number, error) {
	if a.den == 1 && b.den == 1 && bits.Len64(magnitude(a.num))+bits.Len64(magnitude(b.num)) < 63 {
		return checked(a.num * b.num)
	}
	return fromRat(new(big.Rat).Mul(a.rat(), b.rat()))
}

func divide(a, b number) (number, error) {
	if b.num == 0 {
		return number{}, errDivideByZero
	}
	return fromRat(new(big.Rat).Quo(a.rat(), b.rat()))
}

func floorDivide(a, b number) (number, error) {
	q, err := divide(a, b)
	if err != nil {
		return q, err
	}
	return whole(q.floor()), nil
}

func modulo(a, b number) (number, error) {
	q, err := floorDivide(a, b)
	if err != nil {
		return q, err
	}
	taken := new(big.Rat).Mul(q.rat(), b.rat())
	return fromRat(taken.Sub(a.rat(), taken))
}

func power(base, exponent number) (result number, err error) {
	if exponent.den != 1 {
		return number{}, errFractionPower
	}
	if exponent.num < 0 {
		if base, err = divide(whole(1), base); err != nil {
			return number{}, err
		}
	}
	result = whole(1)
	for n := magnitude(exponent.num); n > 0 && err == nil; n >>= 1 {
		if n&1 == 1 {
			result, err = multiply(result, base)
		}
		if n > 1 && err == nil {
			base, err = multiply(base, base)
		}
	}
	return result, err
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// commonScale gives the least multiple of scale that also makes n whole.
func commonScale(scale int64, n number) (int64, error) {
	product, err := multiply(whole(scale), whole(n.den/gcd(scale, n.den)))
	return product.num, err
}
