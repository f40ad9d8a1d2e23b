package memo

import (
	"math/big"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

// A small cap puts thousands of keys through each bucket, so tags collide often.
func TestTableKeepsItsCapAndNeverMixesKeysUp(t *testing.T) {
	for _, maxBytes := range []int64{0, 100, 1000, 50_000, 1 << 24} {
		random := rand.New(rand.NewPCG(1, 2))
		table, stored, hits := NewTable(maxBytes), map[[2]uint64]Entry{}, 0
		for range 20_000 {
			key := [2]uint64{random.Uint64N(50), random.Uint64N(50) << 58}
			if got, hit := table.Get(key[:]); hit {
				require.Equal(t, stored[key], got)
				hits++
				continue
			}
			if _, known := stored[key]; !known {
				count := new(big.Int).Lsh(big.NewInt(random.Int64()), random.UintN(2)*100)
				stored[key] = Entry{cover.CountOfBig(count), random.Uint64N(100)}
			}
			table.Put(key[:], stored[key])
			require.LessOrEqual(t, table.Bytes(), maxBytes)
		}
		require.Equal(t, maxBytes >= 1000, hits > 0, "hits under a cap of %d", maxBytes)
	}
}

func TestFullTableKeepsTheDearestEntry(t *testing.T) {
	table := NewTable(64 * ways * 40)
	table.Put([]uint64{0}, Entry{Size: 2})
	for key := range uint64(10_000) {
		table.Put([]uint64{1 + key}, Entry{Size: 1})
	}
	_, hit := table.Get([]uint64{0})
	require.True(t, hit)
}

func TestLedgerSpendsLessAndLessWithoutHits(t *testing.T) {
	var l Ledger
	lookUps := func(saved float64) (n int) {
		for range 100_000 {
			l.Work(1000)
			if l.Affords(10) {
				l.Record(10, 1000, saved)
				n++
			}
		}
		return n
	}
	first, second := lookUps(0), lookUps(0)
	require.Less(t, first, 1000)
	require.Less(t, second, first)
	require.True(t, l.Affords(1000), "another size has its own account")
	require.Greater(t, lookUps(2000), 99_000, "hits bring it back")
}

func TestTableIsSafeToShare(t *testing.T) {
	table := NewTable(1 << 17)
	var threads sync.WaitGroup
	for range 4 {
		threads.Go(func() {
			for key := range uint64(5000) {
				table.Put([]uint64{key}, Entry{Size: key})
				if got, hit := table.Get([]uint64{key / 2}); hit && got.Size != key/2 {
					t.Errorf("key %d has the entry of %d", key/2, got.Size)
				}
			}
		})
	}
	threads.Wait()
	require.LessOrEqual(t, table.Bytes(), int64(1<<17))
}

// Where int has 32 bits, a conversion before the modulo would make these negative.
func TestEveryHashNamesAShard(t *testing.T) {
	for h, want := range map[hash]int{0x80_0000_0100: 1, 0xff_ffff_ff00: 63, 1<<64 - 1: 63} {
		require.Equal(t, want, h.shard())
	}
}
