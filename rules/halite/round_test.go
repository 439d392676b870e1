package halite

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/agon/agon/internal/testing/agontest"
)

func TestFastPathsEqualTheirDefinitions(t *testing.T) {
	naiveErrors := 0
	check := func(x float64) {
		want := round3Decimal(x)
		if got := round3(x); got != want {
			t.Fatalf("round3(%v) = %v, want %v", x, got, want)
		}
		if math.RoundToEven(x*1000)/1000 != want {
			naiveErrors++
		}
		for _, amount := range []float64{x, want} {
			if got := string(appendAmount(nil, amount)); got != strconv.FormatFloat(amount, 'f', -1, 64) {
				t.Fatalf("%v is written as %s", amount, got)
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for thousandths := 0; thousandths <= 500_000; thousandths += agontest.Scale(25, 475) {
		half := (float64(thousandths) + 0.5) / 1000
		check(float64(thousandths) / 1000 * 1.02) // every second one lands near a half
		check(half)
		check(math.Nextafter(half, 0))
		check(math.Nextafter(half, 1000))
		check(float64(thousandths) / 16) // exact ties
		check(math.Ldexp(random.Float64(), random.IntN(80)-20))
	}
	if naiveErrors == 0 {
		t.Error("no case tells exact rounding from rounding the product")
	}
}
