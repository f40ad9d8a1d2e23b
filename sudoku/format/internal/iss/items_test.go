package iss

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestShortCodesCannotDeclareEndlessStates(t *testing.T) {
	// Each code is another machine of about 65,500 states, so fifteen fit the limit.
	var items []string
	for _, digit := range keyDigits[:16] {
		items = append(items, ".NFA~fAAAf_"+string(digit)+"g~_~R1C1~R1C2")
	}
	_, err := puzzleOf(strings.Join(items[:15], ""))
	assert.NoError(t, err)
	_, err = puzzleOf(strings.Join(items, ""))
	assert.ErrorContains(t, err, "the machines have more than 1000000 states")
}
