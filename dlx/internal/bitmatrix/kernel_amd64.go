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
		return []*tier{portable, vectorTier("avx2", 9, chooseAVX2, chooseTallAVX2)}
	}
	return []*tier{portable, vectorTier("avx2", 9, chooseAVX2, chooseTallAVX2), vectorTier("avx512", 4, chooseAVX512, chooseTallAVX512)}
}

type chooseKernel func(state *uint64, tiles *uint32, seeds *int32, liveBytes, halves, blocks int, shift uint32, list *uint32) int32

// vectorTier returns a tier in which only choosing may use AVX-512. The assembly takes no empty list.
func vectorTier(name string, twoTilesCost int, short, tall chooseKernel) *tier {
	return &tier{
		name: name, twoTilesCost: twoTilesCost, planeCost: 1,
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
			kernel, halves := short, ceilDiv(len(m.options), 32)
			if halves >= tallHalves {
				kernel = tall
			}
			key := kernel(&s[0], &m.tiles[0], &m.seeds[0], m.liveWords*8, halves, ceilDiv(len(m.items), blockItems), m.shift, &m.liveHalves[0])
			if key == math.MaxInt32 {
				return choice{noItem, 0}
			}
			return choice{key & (1<<m.shift - 1), key >> m.shift}
		},
		transpose: transposeAVX2,
		barColors: func(p *planes, l *layout) {
			if len(l.palettes) > 0 {
				barColorsAVX2(&p.flags[0], &p.flags[len(p.flags)/2], &p.busy[0], &l.palettes[0], len(l.palettes))
			}
		},
		findLive: func(p *planes, l *layout) int {
			return findLiveAVX2(&p.options[0], &p.live[0], &p.busy[0], &p.flags[0], &l.bars.starts[0], &l.bars.planes[0], len(l.bars.starts)-1)
		},
		judge: func(p *planes, l *layout) {
			if len(l.items) == 1 {
				p.judge(l)
				return
			}
			judgeAVX2(&p.only[0], &p.wanted[0], &p.busy[0], &p.live[0], &p.flags[0], &l.holders[0], &l.items[0], len(l.items)-1)
		},
		findTakers: func(p *planes, l *layout, n int) int {
			if n == 0 {
				return 0
			}
			return findTakersAVX2(&p.options[0], &p.takers[0][0], &p.live[0], &p.wanted[0], &l.itemsOf.starts[0], &l.itemsOf.planes[0], n)
		},
		force: func(p *planes, l *layout, n int) int {
			return forceAVX2(&p.flags[0], &p.forced[0], &p.options[0], &p.takers[0][0], &l.bars.starts[0], &l.bars.planes[0], &l.uses[0], n)
		},
		spread: func(p *planes, picks []pick, n int) int {
			return spreadAVX2(&picks[0], &p.options[0], &p.takers[0][0], n, len(picks)-2*lanes)
		},
	}
}
