package bitmatrix

import (
	"fmt"
	"testing"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// BenchmarkTiers compares the kernels.
func BenchmarkTiers(b *testing.B) {
	for _, name := range []string{"queens14", "pent8x8hole", "macmahon-tri", "partridge6"} {
		p, err := cover.ReadFile("../../../cover/testdata/" + name + ".dlx")
		if err != nil {
			b.Fatal(err)
		}
		m := engine.NewMatrix(p)
		for _, tier := range tiers() {
			b.Run(fmt.Sprintf("set=%s/tier=%v", name, tier.name), func(b *testing.B) {
				for b.Loop() {
					run(newEngine(newRoot(m, tier)), m, &engine.Job{})
				}
			})
		}
	}
}
