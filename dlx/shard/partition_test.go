package shard

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/enginetest"
)

func TestProver(t *testing.T) {
	const once, twice, colored = "a\na\na\na\n", "2|a\na\na\na\n", "a b | x\na x:R\nb x:R\nb x:G\nb x:R\n"
	for _, c := range []struct{ problem, prefixes, fault string }{
		{once, "", ""},
		{once, "+0,+1,+2", ""},
		{once, "+0,-0 +2,-0 -2", ""},
		{once, "+0,+1", "missing"},
		{once, "+0,+1,+1,+2", "overlaps"},
		{once, "+0,+1,+0,+2", "overlap"},
		{once, "+0,+1,-0", "does not exclude"},
		{once, "-0", "missing"},
		{once, ",+0", "overlaps"},
		{once, "+0 +1,-0", "contradicts"},
		{once, "+3", "not a number below 3"},
		{twice, "+0 +1,+0 +2,-0 +1", ""},
		{twice, "+0,+1,+2", "overlap"},
		{twice, "+0", "missing"},
		{colored, "+0 +1,+0 +3", ""},
		{colored, "+0 +1", "missing"},
	} {
		p, err := cover.Read(strings.NewReader(c.problem))
		require.NoError(t, err)
		plan := &Plan{problem: p}
		for decisions := range strings.SplitSeq(c.prefixes, ",") {
			plan.parts = append(plan.parts, part{decisions: decisions})
		}
		if err := plan.checkPartition(); c.fault == "" {
			assert.NoError(t, err, c)
		} else {
			assert.ErrorContains(t, err, c.fault, c)
		}
	}
}

// Whatever is done to a plan, what the prover accepts is a partition.
func TestProverIsSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		parts, err := split(context.Background(), p, Settings{Prefixes: rapid.IntRange(1, 12).Draw(t, "prefixes")})
		require.NoError(t, err)
		plan, solutions := &Plan{problem: p, parts: parts}, enginetest.Oracle(p)
		require.NoError(t, plan.checkPartition())
		for range 20 {
			plan.parts = mutated(t, p, parts)
			if len(plan.parts) == 0 || plan.checkPartition() != nil {
				continue
			}
			for _, solution := range solutions {
				agreeing := 0
				for i := range plan.parts {
					if prefix, _ := plan.prefix(i); enginetest.Agrees(solution, prefix) {
						agreeing++
					}
				}
				require.Equal(t, 1, agreeing, "%v in %v", solution, plan.parts)
			}
		}
	})
}

func mutated(t *rapid.T, p *cover.Problem, parts []part) []part {
	parts = slices.Clone(parts)
	i := rapid.IntRange(0, len(parts)-1).Draw(t, "part")
	words := strings.Fields(parts[i].decisions)
	kept := strings.Join(words[:rapid.IntRange(0, len(words)).Draw(t, "kept")], " ")
	other := part{decisions: kept + " " + formatDecisions(enginetest.Prefixes(p).Draw(t, "more"))}
	switch rapid.SampledFrom([]string{"drop", "insert", "replace"}).Draw(t, "change") {
	case "drop":
		return slices.Delete(parts, i, i+1)
	case "insert":
		return slices.Insert(parts, i, other)
	}
	return slices.Replace(parts, i, i+1, other)
}
