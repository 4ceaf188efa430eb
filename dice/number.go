package dice

import (
	"cmp"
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

// oneIf gives the value of a comparison: 1 if it holds, and 0 if not.
func oneIf(holds bool) number {
	if holds {
		return whole(1)
	}
	return whole(0)
}

func (a number) isWhole() bool  { return a.den == 1 }
func (a number) rat() *big.Rat  { return big.NewRat(a.num, a.den) }
func (a number) float() float64 { return float64(a.num) / float64(a.den) }
func (a number) neg() number    { return number{-a.num, a.den} }
func (a number) abs() number    { return number{max(a.num, -a.num), a.den} }

func (a number) floor() int64 {
	if a.isWhole() {
		return a.num
	}
	return floorQuotient(a.num, a.den)
}

func (a number) ceil() int64 { return -a.neg().floor() }

// round takes a half upwards: it is floor(a + 1/2).
func (a number) round() int64 { return floorQuotient(2*a.num+a.den, 2*a.den) }

// floorQuotient divides by a positive number and rounds down, where Go's own division rounds towards zero.
func floorQuotient(num, den int64) int64 {
	if num < 0 {
		return (num - den + 1) / den
	}
	return num / den
}

// compare gives -1, 0 or +1 as a is below, equal to or above b.
func (a number) compare(b number) int {
	if a.den != b.den {
		return a.rat().Cmp(b.rat())
	}
	return cmp.Compare(a.num, b.num)
}

// checked gives a whole number, unless it is beyond maxValue.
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
	if a.isWhole() && b.isWhole() {
		return checked(a.num + b.num)
	}
	return fromRat(new(big.Rat).Add(a.rat(), b.rat()))
}

func subtract(a, b number) (number, error) { return add(a, b.neg()) }

func multiply(a, b number) (number, error) {
	fitsInt64 := bits.Len64(magnitude(a.num))+bits.Len64(magnitude(b.num)) < 63
	if a.isWhole() && b.isWhole() && fitsInt64 {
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

// modulo gives a - floor(a/b)·b, which has the sign of b.
func modulo(a, b number) (number, error) {
	q, err := floorDivide(a, b)
	if err != nil {
		return q, err
	}
	multiple := new(big.Rat).Mul(q.rat(), b.rat())
	return fromRat(new(big.Rat).Sub(a.rat(), multiple))
}

// power raises by repeated squaring: the result is the product of base^(2^i) over the bits i of the exponent.
func power(base, exponent number) (number, error) {
	if !exponent.isWhole() {
		return number{}, errFractionPower
	}
	var err error
	if exponent.num < 0 {
		base, err = divide(whole(1), base)
		if err != nil {
			return number{}, err
		}
	}
	result := whole(1)
	for n := magnitude(exponent.num); n > 0; n /= 2 {
		if n%2 == 1 {
			result, err = multiply(result, base)
			if err != nil {
				return number{}, err
			}
		}
		if n > 1 { // a square that is never used must not fail for its size
			base, err = multiply(base, base)
			if err != nil {
				return number{}, err
			}
		}
	}
	return result, nil
}

func smaller(a, b number) (number, error) {
	if b.compare(a) < 0 {
		return b, nil
	}
	return a, nil
}

func larger(a, b number) (number, error) {
	if b.compare(a) > 0 {
		return b, nil
	}
	return a, nil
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
