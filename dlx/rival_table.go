package dlx

// rivalTable lists the rivals in the order of their turns.
func rivalTable() []rival {
	return []rival{}
}
