package doubt

import "example.com/exactcover/sudoku/format/internal/token"

// These tests spare most labels the patterns and the lists. Each takes one pass, and errs on the side of doubt.

// MayStateRule is false of most text for which [InProse] is, and true of all for which that is true.
func MayStateRule[Text string | []byte](text Text) bool {
	for start := 0; start < len(text); {
		c, end := text[start], start+1
		if !isAlphanumeric(c) {
			// A place like (1, 2), an item of ISS text, or a character that folds to a letter.
			if end < len(text) && (c == '(' && isDigit(text[end]) || c == '.' && token.IsUpper(rune(text[end]))) || c >= 0x80 {
				return true
			}
			start = end
			continue
		}
		for end < len(text) && isAlphanumeric(text[end]) {
			end++
		}
		if word := text[start:end]; !isDigit(c) && len(word) > 1 && (startsCellName(word) || isTelling(word)) {
			return true
		}
		start = end
	}
	return false
}

func startsCellName[Text string | []byte](word Text) bool {
	return isDigit(word[1]) && (word[0]|0x20 == 'r' || len(word) == 2 && word[0] <= 'I')
}

// isTelling reports whether a word may be one of the demands, a heading, or the "col" of a cell's name.
func isTelling[Text string | []byte](word Text) bool {
	if len(word) < 3 {
		return false
	}
	switch start := [...]byte{word[0] | 0x20, word[1] | 0x20, word[2] | 0x20}; string(start[:]) {
	case "rul", "con", "col", "mus", "can", "dif", "sum", "add", "inc", "app", "als", "sol":
		return true
	}
	return false
}

// IsPlain reports whether a field is sure to be a label under the headings [Plain] and [Facts], with nothing in it to decode.
func IsPlain[Text string | []byte](text Text) bool {
	if len(text) == 0 {
		return true
	}
	isWord := token.IsLetter(rune(text[0]))
	for i := range len(text) {
		switch c := text[i]; {
		case isAlphanumeric(c) || c == '.' || c == '_' || c == '-' || c == '/':
		case c == ' ' && isWord, c == ':' && len(text) > 2 && text[1] != 'x' && text[1] != 'j' && text[2] != 'x' && text[2] != 'j': // no list, and no id of Solo
		default:
			return false
		}
	}
	return !(len(text) <= len("true") && isWord && IsTrue(string(text))) && !MayStateRule(text)
}

func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }
