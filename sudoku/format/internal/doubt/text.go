package doubt

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku/format/internal/token"
)

var (
	number     = token.Pattern(`^[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?$`)
	numberList = token.Pattern(`^[\[{(].*[\d:].*[\]})]$|^[-\d:=+]+([,;| ] ?[-\d:=+]+){2,}$|^\d\d?[-:=+]\d\d?([,;| ] ?\d\d?[-:=+]\d\d?)+$`)
	cellName   = token.Pattern(`(?i)\b(r\d{1,9}c\d{1,9})+(\b|_)|\brow \d\d?,? (and )?col(umn)? \d|\(\d\d?, ?\d\d?\)|` +
		`(?-i:(^|\s)\.[A-Z][a-z]+[A-Z~]|\b[A-I][1-9]\W{1,3}[A-I][1-9]\b)`)
	heading  = token.Pattern(`(?i)\b(rules?|ruleset|constraints?)\W*(:|$)`)
	preamble = token.Pattern(`(?i)\brules? appl`)
	sentence = token.Pattern(`[^.!?;\n]+`)
)

func isNumber(text string) bool {
	return IsDecimal(text) || !token.IsLetter(rune(text[0])) && number().MatchString(text)
}

func isList(text string) bool {
	return !token.IsLetter(rune(text[0])) && strings.ContainsAny(text, "[{(,;| ") && numberList().MatchString(strings.ReplaceAll(text, "\n", " "))
}

// NamesCells reports whether text has a name like r1c2, or an item of ISS text.
func NamesCells(text string) bool { return MayStateRule(text) && cellName().MatchString(text) }

// shortestRule is in words. A title may name a variant in passing.
const shortestRule = 5

// InProse reports whether text that nothing announces, such as a title, a comment or a prompt, may state a rule.
func InProse(text string) bool {
	if !MayStateRule(text) {
		return false
	}
	if at := heading().FindStringIndex(text); at != nil && !IsStock(text[at[1]:]) || preamble().MatchString(text) && !IsStock(text) || NamesCells(text) {
		return true
	}
	return slices.ContainsFunc(sentence().FindAllString(text, -1), func(sentence string) bool {
		words := wordsOf(sentence)
		return len(words) >= shortestRule && slices.ContainsFunc(words, demands.has) && (namesVariant(words) || slices.ContainsFunc(words, marks.has))
	})
}

// Announces reports whether a line is a heading, like "Rules:", for the lines after it.
func Announces(line string) bool {
	if !strings.Contains(line, ":") && !MayStateRule(line) {
		return false
	}
	at, words := heading().FindStringIndex(line), wordsOf(line)
	return at != nil && (strings.Contains(line[at[0]:], ":") || len(words) <= 2) ||
		len(words) <= 2 && strings.HasSuffix(strings.TrimSpace(line), ":") && namesVariant(words) && strings.HasSuffix(words[len(words)-1], "s")
}

// NamesVariant reports whether text has the name of a variant rule.
func NamesVariant(text string) bool {
	return strings.EqualFold(text, "x") || namesVariant(wordsOf(text))
}

func namesVariant(words []string) bool {
	for i, word := range words {
		isPair := i > 0 && variants.has(words[i-1]+word)
		if isPair || variants.has(word) || variants.has(strings.TrimPrefix(word, "anti")) || word == "anti" {
			return true
		}
	}
	return false
}

// IsStock reports whether text says no more than that the normal rules apply: all its words are theirs.
func IsStock(text string) bool {
	return token.All(sentence().FindAllString(text, -1), func(sentence string) bool {
		words := wordsOf(sentence)
		if slices.ContainsFunc(words, asides.has) && !namesVariant(words) && !slices.ContainsFunc(words, marks.has) && !strings.Contains(sentence, "sum") {
			return true // it is about fog, or tells a model how to reply
		}
		for i, word := range words {
			switch rows, cols, isSize := strings.Cut(word, "x"); {
			case token.IsNumber(word):
				if i > 0 && houses.has(words[i-1]) || len(word) > 2 && word != "123456789" {
					return false // "row 3" is a place
				}
			case isSize && token.IsNumber(rows) && token.IsNumber(cols) && len(rows) <= len(cols) && rows <= cols:
			case negations.has(word):
				if !slices.ContainsFunc(words, forbidden.has) {
					return false
				}
			case !stock.has(word) && !houses.has(word) && !forbidden.has(word):
				return false
			}
		}
		return true
	})
}

func wordsOf(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "'", ""), "×", "x")
	return strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("<>=+≠≤≥", r)
	})
}
