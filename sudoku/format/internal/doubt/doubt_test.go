package doubt

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheQuickTestsKnowEveryWordThatMatters(t *testing.T) {
	texts := []string{"Rules", "ruleset", "constraints", "a dot can't be 5", "R1C2", "row 1, col 2", "(1, 2)", ".AntiKing", "A1 B2", "é ö ü dot sum"}
	for word := range strings.FieldsSeq(string(demands)) {
		texts = append(texts, "the two dots "+word+" thus")
	}
	for _, text := range texts {
		assert.True(t, MayStateRule("a "+text), text)
		assert.False(t, IsPlain([]byte(text)), text)
	}
	for _, text := range []string{"", "7.2", "puzzles4_forum_hardest_1905", "very hard", "2024-03-01T12:00:00Z", "123e4567-e89b-12d3"} {
		assert.True(t, IsPlain(text), text)
		assert.NotEqual(t, Unread, Plain.OfText(text), text)
	}
	for _, text := range []string{"TRUE", "1 2 3", "3x3:a1", `a\"`} {
		assert.False(t, IsPlain(text), text)
	}
}
