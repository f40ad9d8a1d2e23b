package generate

import (
	"encoding/binary"
	"math/rand/v2"
)

// A purpose keeps apart the streams of callers that were given the same seed.
type purpose uint32

const (
	shuffling purpose = iota
	generating
	minimizing
	judging
)

// newRandom returns one of a seed's independent streams.
func newRandom(seed uint64, use purpose, stream uint64) *rand.Rand {
	return rand.New(rand.NewChaCha8(streamKey(seed, use, stream)))
}

func streamKey(seed uint64, use purpose, stream uint64) (key [32]byte) {
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], stream)
	binary.LittleEndian.PutUint32(key[16:], uint32(use))
	return key
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
