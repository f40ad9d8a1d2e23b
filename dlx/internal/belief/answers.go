package belief

import (
	"math"

	"example.com/exactcover/dlx/internal/sets"
)

// exclude answers for an item with room for one option. The stronger the other claims, the less it favours each.
func (n *network) exclude(claims []claim, it *sets.Item) {
	sum := float64(1 - it.Need())
	for k := range claims {
		c := &claims[k]
		c.odds = c.weight / (c.message * clamp(n.groups[c.group].total-c.weight, c.weight/mostOdds, math.MaxFloat64))
		sum += c.odds
	}
	for k := range claims {
		claims[k].message = 1 / (sum - claims[k].odds)
	}
}

// share answers for an item with room for several options, or one that has its colour. All its
// claims get one message, which moves towards making their chances add up to within its bounds.
func (n *network) share(claims []claim, it *sets.Item) {
	// A sum that is right at a bound is beyond it half the time.
	const margin, longestStep = 0.3, 3
	var mean, variance, old float64
	for _, c := range claims {
		chance := c.weight / n.groups[c.group].total
		mean, variance, old = mean+chance, variance+chance*(1-chance), old+chance*c.message
	}
	// By Newton's method, in the logarithm.
	towards := func(uses float64) float64 {
		return old / mean * math.Exp(clamp((uses-mean)/variance, -longestStep, longestStep))
	}
	message, slack := 1.0, margin*float64(min(it.Room-it.Need(), 1))
	if it.Need() > 0 {
		message = max(message, towards(float64(it.Need())+slack))
	}
	if it.Room > 0 && int(it.Room) < len(claims) {
		message = min(message, towards(float64(it.Room)-slack))
	}
	for k := range claims {
		claims[k].message = message
	}
}

// colorScratch serves the update of one item with colours.
type colorScratch struct {
	products []float64 // per colour
	sums     []sums    // per group
}

// sums are over one group's claims. others is what all the colours weigh without the group.
type sums struct{ weight, odds, others float64 }

// agree answers for an item with colours. A colour weighs the product of what each
// group makes of it, and a claim's message is the chance of its colour among the other groups.
func (n *network) agree(claims []claim, colors int32) {
	n.setColorOdds(claims)
	// All these are scaled alike when one grows huge. products[0] stands for 1.
	products, alone := sets.Resize(n.products, int(colors)+1), 1.0
	for color := range products {
		products[color] = 1
	}
	for _, c := range claims {
		if c.color == 0 {
			alone += c.odds
		} else if products[c.color] *= 1 + c.odds; products[c.color] > huge {
			for color := range products {
				products[color] /= huge
			}
		}
	}
	total := alone * products[0]
	for _, product := range products[1:] {
		total += product - products[0]
	}
	for _, c := range claims {
		n.sums[c.group].others = total
	}
	for k := range claims {
		c := &claims[k]
		if c.message = products[c.color]; c.color != 0 {
			c.message /= 1 + c.odds
		}
		n.sums[c.group].others -= c.message * c.odds
	}
	const precision = 1e-14
	for k := range claims {
		claims[k].message /= clamp(n.sums[claims[k].group].others, precision*total, total)
	}
	n.products = products
	n.pay(2*workPerClaim*len(claims) + len(products))
}

// setColorOdds allows for a group that has several claims on the item.
func (n *network) setColorOdds(claims []claim) {
	n.sums = sets.Resize(n.sums, len(n.groups))
	for _, c := range claims {
		n.sums[c.group] = sums{}
	}
	for k := range claims {
		c, sum := &claims[k], &n.sums[claims[k].group]
		c.odds = c.weight / c.message
		sum.weight, sum.odds = sum.weight+c.weight, sum.odds+c.odds
	}
	for k := range claims {
		c, sum := &claims[k], &n.sums[claims[k].group]
		c.odds /= clamp(n.groups[c.group].total-sum.weight, max(sum.odds, sum.weight)/mostOdds, math.MaxFloat64)
	}
}
