package turns_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/exactcover/internal/turns"
)

// A plodder needs a fixed amount of work, and then settles the job or withdraws.
type plodder struct {
	needs, done       int64
	settles, returned bool
}

func (p *plodder) run(spend func(int64) bool) bool {
	defer func() { p.returned = true }()
	for p.done < p.needs {
		if p.done++; !spend(1) {
			return false
		}
	}
	return p.settles
}

// lead works until it has done that much or is told to stop.
func lead(rota *turns.Rota, needs int64) (done int64) {
	defer rota.Stop()
	for done < needs {
		if done++; !rota.Spend(1) {
			break
		}
	}
	return done
}

func TestRivalsGetTheirShares(t *testing.T) {
	late, eager := &plodder{needs: 1e6}, &plodder{needs: 1e6}
	var rota turns.Rota
	rota.Start(turns.Rival{After: 200, Share: 0.25, Run: late.run}, turns.Rival{Share: 3, Run: eager.run})
	assert.EqualValues(t, 1000, lead(&rota, 1000))
	assert.Equal(t, []int64{200, 3000}, []int64{late.done, eager.done})
	assert.True(t, late.returned && eager.returned)
	assert.False(t, rota.Settled())
}

func TestFirstToSettleEndsTheJob(t *testing.T) {
	quitter, winner := &plodder{needs: 5}, &plodder{needs: 50, settles: true}
	var rota turns.Rota
	rota.Start(turns.Rival{Share: 1, Run: quitter.run}, turns.Rival{After: 10, Share: 1, Run: winner.run})
	assert.EqualValues(t, 61, lead(&rota, 1000))
	assert.True(t, rota.Settled())

	rota.Start()
	assert.EqualValues(t, 1000, lead(&rota, 1000))
	assert.False(t, rota.Settled())
}

func TestShortJobStartsNoRival(t *testing.T) {
	rival := &plodder{needs: 1, settles: true}
	run := rival.run
	var rota turns.Rota
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		rota.Start(turns.Rival{After: 100, Share: 1, Run: run})
		lead(&rota, 100)
	}))
	assert.Zero(t, rival.done)
}
