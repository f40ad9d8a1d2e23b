package board

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Scalar is a value that some tools write as a string and others as a number.
type Scalar string

func (s *Scalar) UnmarshalJSON(text []byte) error {
	var unquoted string
	if json.Unmarshal(text, &unquoted) != nil {
		unquoted = strings.TrimSuffix(string(text), ".0")
	}
	*s = Scalar(strings.TrimSpace(unquoted))
	return nil
}

// DecodeStrictly refuses a key that the value lacks, since that may change a rule.
func DecodeStrictly(text []byte, into any) error {
	in := json.NewDecoder(bytes.NewReader(text))
	in.DisallowUnknownFields()
	if err := in.Decode(into); err != nil || !in.More() {
		return Explain(err)
	}
	return errors.New("more text follows the JSON")
}

// Explain rewords an error of package json, which speaks of Go's types.
func Explain(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errors.New(strings.TrimSuffix(fmt.Sprintf("unexpected %.30s in %s", wrong.Value, wrong.Field), " in "))
	} else if err != nil {
		return fmt.Errorf("%.80s", strings.Replace(err.Error(), "json: unknown field", "unsupported key", 1))
	}
	return nil
}
