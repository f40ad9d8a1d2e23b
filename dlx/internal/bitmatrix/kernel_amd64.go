//go:build !purego

package bitmatrix

import (
	"math"

	"golang.org/x/sys/cpu"
)

// tiers returns those that this CPU runs, the best last.
func tiers() []*tier {
	x := &cpu.X86
	switch {
	case !x.HasAVX || !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return []*tier{portable}
	case !x.HasAVX512F || !x.HasAVX512CD || !x.HasAVX512VL || !x.HasAVX512VPOPCNTDQ:
		return []*tier{portable, avx2.tier("avx2", 9, 2)}
	}
	return []*tier{portable, avx2.tier("avx2", 9, 2), avx512.tier("avx512", 4, 1)}
}

// assembly is the kernels of one tier. They take no empty list.
type assembly struct {
	words              int // of a vector
	choose, chooseTall func(state *uint64, tiles *uint32, seeds *int32, liveBytes, halves, blocks int, shift uint32, list *uint32, keys *int32) int32

	findLive       func(options *int32, live, busy, flags *uint64, starts, bars *int32, n int) int
	findTakers     func(options *int32, takers, live, wanted *uint64, starts, items *int32, n int) int
	barUnsupported func(flags, live *uint64, supports *support, starts, options *int32, n int)
	spread         func(picks *uint32, options *int32, takers *uint64, n, room int) int
	// These work on one vector of each plane.
	transpose func(to, from *uint64)
	barColors func(flags, bars, busy *uint64, palettes *span, n int)
	judge     func(only, wanted, busy, live, flags *uint64, holders *int32, items *laneItem, n int)
	force     func(flags, forced *uint64, options *int32, takers *uint64, starts, bars, uses *int32, n int) int
	trim      func(takers, fewest *uint64, n int)
}

var (
	avx2   = assembly{4, chooseAVX2, chooseTallAVX2, findLiveAVX2, findTakersAVX2, barUnsupportedAVX2, spreadAVX2, transposeAVX2, barColorsAVX2, judgeAVX2, forceAVX2, trimAVX2}
	avx512 = assembly{8, chooseAVX512, chooseTallAVX512, findLiveAVX512, findTakersAVX512, barUnsupportedAVX512, spreadAVX512, transposeAVX512, barColorsAVX512, judgeAVX512, forceAVX512, trimAVX512}
)

func (a *assembly) tier(name string, twoTilesCost, planeCost int) *tier {
	return &tier{
		name: name, twoTilesCost: twoTilesCost, planeCost: planeCost,
		strike: func(m *matrix, child, parent state, rows []int32) {
			if len(rows) == 0 {
				copy(child, parent)
				return
			}
			strikeAVX2(&child[0], &parent[0], &rows[0], len(rows), &m.rows[0], m.stride*8)
		},
		choose: func(m *matrix, s state) choice {
			if len(m.tiles) == 0 {
				return m.countAll(s)
			}
			kernel, halves := a.choose, ceilDiv(len(m.options), 32)
			if halves >= tallHalves {
				kernel = a.chooseTall
			}
			key := kernel(&s[0], &m.tiles[0], &m.seeds[0], m.liveWords*8, halves, ceilDiv(len(m.items), blockItems), m.shift, &m.liveHalves[0], &m.keys[0])
			if key == math.MaxInt32 {
				return choice{noItem, 0}
			}
			return choice{key & (1<<m.shift - 1), key >> m.shift}
		},
		transpose: func(to, from *[lanes]uint64) {
			for k := 0; k < planeWords; k += a.words {
				a.transpose(&to[k], &from[k])
			}
		},
		barColors: func(p *planes, l *layout) {
			for k := 0; k < planeWords && len(l.palettes) > 0; k += a.words {
				a.barColors(&p.flags[k], &p.flags[len(p.flags)/2+k], &p.busy[k], &l.palettes[0], len(l.palettes))
			}
		},
		findLive: func(p *planes, l *layout) int {
			return a.findLive(&p.options[0], &p.live[0], &p.busy[0], &p.flags[0], &l.bars.starts[0], &l.bars.planes[0], len(l.bars.starts)-1)
		},
		barUnsupported: func(p *planes, s *supports) {
			a.barUnsupported(&p.flags[0], &p.live[0], &s.list[0], &s.options.starts[0], &s.options.planes[0], len(s.list))
		},
		judge: func(p *planes, l *layout) {
			if len(l.items) == 1 {
				p.judge(l)
				return
			}
			for k := 0; k < planeWords; k += a.words {
				a.judge(&p.only[k], &p.wanted[k], &p.busy[k], &p.live[k], &p.flags[k], &l.holders[0], &l.items[0], len(l.items)-1)
			}
		},
		findTakers: func(p *planes, l *layout, n int) int {
			if n == 0 {
				return 0
			}
			return a.findTakers(&p.options[0], &p.takers[0][0], &p.live[0], &p.wanted[0], &l.itemsOf.starts[0], &l.itemsOf.planes[0], n)
		},
		force: func(p *planes, l *layout, n int) (taken int) {
			var uses *int32
			if l.indirect {
				uses = &l.uses[0]
			}
			for k := 0; k < planeWords; k += a.words {
				taken += a.force(&p.flags[k], &p.forced[k], &p.options[0], &p.takers[0][k], &l.bars.starts[0], &l.bars.planes[0], uses, n)
			}
			return taken
		},
		trim: func(p *planes, n int) {
			for k := 0; k < planeWords && n > 0; k += a.words {
				a.trim(&p.takers[0][k], &p.fewest[0][k], n)
			}
		},
		spread: func(p *planes, picks []pick, n int) int {
			return a.spread(&picks[0], &p.options[0], &p.takers[0][0], n, len(picks)-2*lanes)
		},
	}
}
