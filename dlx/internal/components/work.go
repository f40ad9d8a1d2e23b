package components

// Roughly the nanoseconds that each step takes.
const (
	workPerLaidOut    = 20 // an entry or an item
	workPerRowWord    = 2
	workPerStoredWord = 12

	workPerBranch  = 50
	workPerRemoval = 50 // apart from its losses
	workPerLoss    = 2
	workPerTest    = 8 // of whether an item joins
	workPerSpread  = 13
	workPerPart    = 40

	workPerLookup = 40
	workPerEntry  = 200
	workPerKeyed  = 2 // a word or a hub
)
