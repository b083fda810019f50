package share

import "testing"

func TestOnlyTheLargestAsksAreCut(t *testing.T) {
	for _, c := range []struct {
		asks []int
		want int
	}{
		{[]int{500}, 100},
		{[]int{10, 20, 500}, 70},
		{[]int{10, 60, 500}, 45},
		{[]int{40, 40, 40}, 33},
		{[]int{33, 34, 34}, 33},
	} {
		if got := ceiling(c.asks, 100); got != c.want {
			t.Errorf("%v: got %d of 100, want %d", c.asks, got, c.want)
		}
	}
}
