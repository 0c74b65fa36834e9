package boundary

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// randomInteger favours the edges of machine words.
func randomInteger(t *testing.T, rng *rand.Rand) (Integer, *big.Int) {
	t.Helper()
	want := new(big.Int).Lsh(big.NewInt(rng.Int64N(3)), []uint{0, 7, 8, 30, 31, 32, 62, 63, 64, 130}[rng.IntN(10)])
	want.Add(want, big.NewInt([]int64{0, 1, -1, rng.Int64()}[rng.IntN(4)])).Abs(want)
	got, ok := ParseInteger([]string{want.String(), "0x" + want.Text(16), "0O" + want.Text(8), "0b_" + want.Text(2)}[rng.IntN(4)])
	if !ok {
		t.Fatalf("%s does not parse", want)
	}
	if rng.IntN(2) == 0 {
		return got.Neg(), want.Neg(want)
	}
	return got, want
}

func TestIntegerAgreesWithMathBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		a, bigA := randomInteger(t, rng)
		b, bigB := randomInteger(t, rng)
		check := func(op string, got Integer, want *big.Int) {
			if _, small := got.Int64(); got.String() != want.String() || small != want.IsInt64() {
				t.Fatalf("%s of %s and %s: got %s, want %s", op, a, b, got, want)
			}
		}
		check("sum", a.Add(b), new(big.Int).Add(bigA, bigB))
		product, _ := a.Mul(b)
		check("product", product, new(big.Int).Mul(bigA, bigB))
		cube, _ := a.Pow(3)
		check("cube", cube, new(big.Int).Exp(bigA, big.NewInt(3), nil))
		check("order", Small(int64(a.Cmp(b))), big.NewInt(int64(bigA.Cmp(bigB))))
		whole, _ := big.NewFloat(a.Float()).Int(nil)
		check("truncation", truncate(a.Float()), whole)

		width, signed := uint16(8)<<rng.IntN(4), rng.IntN(2) == 0
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		wrapped := new(big.Int).Mod(bigA, modulus)
		if signed && wrapped.Bit(int(width)-1) == 1 {
			wrapped.Sub(wrapped, modulus)
		}
		check("wrap", a.Wrap(width, signed), wrapped)
		if got := a.Fits(width, signed); got != (wrapped.Cmp(bigA) == 0) {
			t.Fatalf("%s fits %d bits, signed %v: got %v", a, width, signed, got)
		}
	}
}

func TestHugePowersAreRefused(t *testing.T) {
	if _, ok := Small(10).Pow(1 << 40); ok {
		t.Error("10 ** 2 ** 40 was computed")
	}
}
