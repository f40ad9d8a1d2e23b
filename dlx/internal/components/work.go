package components

// Roughly the nanoseconds that each step takes.
const (
	workPerLaidOut    = 20 // an entry or an item
	workPerRowWord    = 2
	workPerStoredWord = 12

	workPerBranch  = 50
	workPerRemoval = 30 // apart from its losses
	workPerLoss    = 4
	workPerTest    = 8 // of whether an item joins
	workPerSpread  = 10
	workPerPart    = 40

	workPerLookup = 40
	workPerEntry  = 100
	workPerKeyed  = 3 // a word or a hub
)
