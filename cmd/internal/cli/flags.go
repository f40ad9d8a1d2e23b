package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Flag is a setting on the command line. The value that its variable has when it is defined is the default.
type Flag struct {
	Short   byte     // a letter that stands for the name, if any
	Choices []string // for the shell to offer

	name    string
	usage   string // with the name of the value in backquotes
	initial string // the default, if it is worth showing

	set      func(string) error
	isSwitch bool
	given    bool
}

// Func adds a flag whose value goes to set.
func (c *Command) Func(name, usage string, set func(string) error) *Flag {
	flag := &Flag{name: name, usage: usage, set: set}
	if c.lookup("--"+name) == nil {
		c.flags = append(c.flags, flag)
	}
	return flag
}

// lookup finds a flag that is written like "--output" or "-o", or returns nil.
func (c *Command) lookup(word string) *Flag {
	for _, flag := range c.flags {
		if word[1] == '-' && word[2:] == flag.name || len(word) == 2 && word[1] == flag.Short {
			return flag
		}
	}
	return nil
}

// Given reports whether the flag of that name is on the command line.
func (c *Command) Given(name string) bool {
	flag := c.lookup("--" + name)
	return flag != nil && flag.given
}

// Exclusive says that at most one of these flags may be given.
func (c *Command) Exclusive(names ...string) { c.exclusive = append(c.exclusive, names) }

func (c *Command) checkExclusive() error {
	for _, names := range c.exclusive {
		if names = slices.DeleteFunc(names, func(name string) bool { return !c.Given(name) }); len(names) > 1 {
			return fmt.Errorf("--%s does not go with --%s", names[0], names[1])
		}
	}
	return nil
}

// Switch adds a flag that needs no value.
func (c *Command) Switch(target *bool, name, usage string) *Flag {
	flag := c.Func(name, usage, func(text string) (err error) {
		if *target, err = strconv.ParseBool(text); err != nil {
			return errors.New("want true or false")
		}
		return nil
	})
	flag.isSwitch = true
	return flag
}

// Text adds a flag that takes any text.
func (c *Command) Text(target *string, name, usage string) *Flag {
	flag := c.Func(name, usage, func(text string) error {
		*target = text
		return nil
	})
	flag.initial = *target
	return flag
}

// Repeated adds a flag that takes one more text each time that it is given.
func (c *Command) Repeated(target *[]string, name, usage string) {
	c.Func(name, usage, func(text string) error {
		*target = append(*target, text)
		return nil
	})
}

// Duration adds a flag for a time that is not negative.
func (c *Command) Duration(target *time.Duration, name, usage string) {
	flag := c.Func(name, usage, func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target < 0 {
			return errors.New("want a time with its unit, such as 500ms, 10s or 2h")
		}
		return nil
	})
	if *target != 0 {
		flag.initial = target.String()
	}
}

// Number adds a flag for a whole number from least to most.
func Number[T Integer](c *Command, target *T, name string, least, most T, usage string) *Flag {
	flag := c.Func(name, usage, func(text string) (err error) {
		*target, err = ParseNumber(text, least, most)
		return err
	})
	if *target != 0 {
		flag.initial = strconv.FormatUint(uint64(*target), 10)
	}
	return flag
}

// RandomSeed adds the flag --seed, for making such things. By default it is short enough to type, and exact in JSON.
func RandomSeed(c *Command, things string) *uint64 {
	seed := new(uint64)
	Number(c, seed, "seed", 0, math.MaxUint64, "make the "+things+" that follow from seed `N` (default: a random one)")
	*seed = uint64(rand.Uint32())
	return seed
}

// ParseNumber reads a whole number from least to most.
func ParseNumber[T Integer](text string, least, most T) (T, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n > uint64(most) || T(n) < least {
		return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
	}
	return T(n), nil
}

// Choice adds a flag that takes one of a few names, which the shell completes.
func Choice[T ~string](c *Command, target *T, name string, choices []T, usage string) {
	flag := c.Func(name, usage, func(text string) error {
		if *target = T(text); !slices.Contains(choices, *target) {
			return fmt.Errorf("want one of %s", Join(choices))
		}
		return nil
	})
	flag.initial, flag.Choices = string(*target), Strings(choices)
}

// List adds a flag that takes names with commas between them, and may be repeated.
// The shell offers the choices, but it is for the command to check the names.
func List[T ~string](c *Command, target *[]T, name string, choices []T, usage string) {
	var names []T
	flag := c.Func(name, usage, func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			if text != "" {
				names = append(names, T(name))
			}
		}
		*target = names
		return nil
	})
	flag.initial, flag.Choices = Join(*target), Strings(choices)
}
