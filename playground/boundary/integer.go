package boundary

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// An Integer is a Python int. The zero Integer is 0. math/big would bring fmt
// into the WASM, and all that a range check needs is below.
type Integer struct {
	// small is the value if limbs is nil, and otherwise its sign, 1 or -1.
	small int64
	// limbs is a magnitude that int64 cannot hold, least significant first.
	limbs []uint32
}

const (
	limbBase   = 1e9
	limbDigits = 9
	// maxLimbs keeps within the 4,300 digits that Python will print.
	maxLimbs = 4300 / limbDigits
)

// Small is the Integer of an int64.
func Small(n int64) Integer { return Integer{small: n} }

// Unsigned is the Integer of a uint64.
func Unsigned(n uint64) Integer { return fromLimbs(1, limbsOf(n)) }

// ParseInteger reads an unsigned Python literal, such as "1_000" or "0xFF".
func ParseInteger(text string) (Integer, bool) {
	base := int64(10)
	if len(text) > 2 && text[0] == '0' {
		if i := strings.IndexByte("box", text[1]|0x20); i >= 0 {
			base, text = [...]int64{2, 8, 16}[i], text[2:]
		}
	}
	var n Integer
	for i := range len(text) {
		if text[i] == '_' {
			continue
		}
		digit := int64(strings.IndexByte("0123456789abcdef", text[i]|0x20))
		shifted, ok := n.Mul(Small(base))
		if !ok || digit < 0 || digit >= base {
			return Integer{}, false
		}
		n = shifted.Add(Small(digit))
	}
	return n, text != ""
}

// truncate drops the fraction of a finite float.
func truncate(f float64) Integer {
	if math.Abs(f) < 1<<63 {
		return Small(int64(f))
	}
	n, _ := ParseInteger(strconv.FormatFloat(math.Abs(f), 'f', 0, 64))
	if f < 0 {
		return n.Neg()
	}
	return n
}

// Int64 is the value, if it fits.
func (n Integer) Int64() (int64, bool) { return n.small, n.limbs == nil }

// Sign is -1, 0 or 1.
func (n Integer) Sign() int { return cmp.Compare(n.small, 0) }

// Float is the nearest float, or an infinity if there is none.
func (n Integer) Float() float64 {
	if n.limbs == nil {
		return float64(n.small)
	}
	f, _ := strconv.ParseFloat(n.String(), 64)
	return f
}

// Fits reports whether a C integer of that width, at most 64 bits, holds n.
func (n Integer) Fits(width uint16, signed bool) bool {
	if signed {
		rest := n.small >> (width - 1)
		return n.limbs == nil && (rest == 0 || rest == -1)
	}
	low, ok := wordOf(n.magnitude())
	return ok && n.small >= 0 && low>>width == 0
}

// Wrap is what C makes of n in an integer of that width, at most 64 bits.
func (n Integer) Wrap(width uint16, signed bool) Integer {
	low, _ := wordOf(n.magnitude())
	if n.small < 0 {
		low = -low
	}
	low <<= 64 - width
	if signed {
		return Small(int64(low) >> (64 - width))
	}
	return Unsigned(low >> (64 - width))
}

func (n Integer) String() string {
	if n.limbs == nil {
		return strconv.FormatInt(n.small, 10)
	}
	top := len(n.limbs) - 1
	text := strconv.AppendInt(nil, n.small*int64(n.limbs[top]), 10)
	for i := top - 1; i >= 0; i-- {
		text = append(text, strconv.Itoa(int(n.limbs[i]) + limbBase)[1:]...)
	}
	return string(text)
}

// Cmp is -1, 0 or 1 as n is less than, equal to or greater than m.
func (n Integer) Cmp(m Integer) int {
	if n.limbs == nil && m.limbs == nil {
		return cmp.Compare(n.small, m.small)
	}
	return n.Add(m.Neg()).Sign()
}

// Neg is -n.
func (n Integer) Neg() Integer {
	if n.limbs == nil && n.small != math.MinInt64 {
		return Small(-n.small)
	}
	return fromLimbs(int64(-n.Sign()), n.magnitude())
}

// Add is n + m.
func (n Integer) Add(m Integer) Integer {
	if sum := n.small + m.small; n.limbs == nil && m.limbs == nil && (sum > n.small) == (m.small > 0) {
		return Small(sum)
	}
	a, b := n.magnitude(), m.magnitude()
	sum := make([]uint32, max(len(a), len(b))+1)
	// Guess the sign of the sum: a borrow out of the top limb shows a wrong guess.
	for sign := int64(1); ; sign = -1 {
		var carry int64
		for i := range sum {
			carry += sign * (int64(n.Sign())*limbAt(a, i) + int64(m.Sign())*limbAt(b, i))
			limb := (carry%limbBase + limbBase) % limbBase
			sum[i], carry = uint32(limb), (carry-limb)/limbBase
		}
		if carry == 0 {
			return fromLimbs(sign, sum)
		}
	}
}

// Mul is n * m, unless that has thousands of digits.
func (n Integer) Mul(m Integer) (Integer, bool) {
	if n.Fits(32, true) && m.Fits(32, true) {
		return Small(n.small * m.small), true
	}
	a, b := n.magnitude(), m.magnitude()
	if len(a)+len(b) > maxLimbs {
		return Integer{}, false
	}
	product := make([]uint32, len(a)+len(b))
	for i, x := range a {
		var carry uint64
		for j, y := range b {
			carry += uint64(x)*uint64(y) + uint64(product[i+j])
			product[i+j], carry = uint32(carry%limbBase), carry/limbBase
		}
		product[i+len(b)] = uint32(carry)
	}
	return fromLimbs(int64(n.Sign()*m.Sign()), product), true
}

// Pow is n ** exponent, unless that has thousands of digits.
func (n Integer) Pow(exponent uint64) (power Integer, ok bool) {
	power, ok = Small(1), true
	for bit := bits.Len64(exponent) - 1; bit >= 0 && ok; bit-- {
		if power, ok = power.Mul(power); ok && exponent>>bit&1 == 1 {
			power, ok = power.Mul(n)
		}
	}
	return power, ok
}

func (n Integer) magnitude() []uint32 {
	switch {
	case n.limbs != nil:
		return n.limbs
	case n.small < 0:
		return limbsOf(-uint64(n.small))
	}
	return limbsOf(uint64(n.small))
}

func limbsOf(word uint64) []uint32 {
	return []uint32{uint32(word % limbBase), uint32(word / limbBase % limbBase), uint32(word / limbBase / limbBase)}
}

func limbAt(limbs []uint32, i int) int64 {
	if i < len(limbs) {
		return int64(limbs[i])
	}
	return 0
}

// wordOf is a magnitude's low 64 bits, and whether those are all of it.
func wordOf(limbs []uint32) (word uint64, whole bool) {
	var lost uint64
	for i := len(limbs) - 1; i >= 0; i-- {
		high, low := bits.Mul64(word, limbBase)
		var carry uint64
		word, carry = bits.Add64(low, uint64(limbs[i]), 0)
		lost |= high | carry
	}
	return word, lost == 0
}

func fromLimbs(sign int64, limbs []uint32) Integer {
	if word, whole := wordOf(limbs); whole && (word < 1<<63 || word == 1<<63 && sign < 0) {
		return Small(sign * int64(word))
	}
	for limbs[len(limbs)-1] == 0 {
		limbs = limbs[:len(limbs)-1]
	}
	return Integer{sign, limbs}
}
