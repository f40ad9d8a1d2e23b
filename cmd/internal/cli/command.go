// Package cli is what all commands share: the command line with its help and
// completion, inputs, the output file, progress, interruption and exit statuses.
// A [Command] defines its flags and returns an [Action]; [Main] does the rest.
//
// The command line is parsed here because the libraries cost too much at start-up, which is
// most of a short run: cobra imports net, and so links the C library. Package flag
// stops at the first argument, and has neither subcommands nor "-n5".
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"example.com/exactcover/internal/spelling"
)

// A Command is an action, or a group of other commands.
type Command struct {
	// Use is the name and what may follow it. Its last word says how many
	// arguments there are: one for FILE, at most one for [FILE], any number for [FILE ...].
	Use string
	// Short is one line of help, and Long what follows it. A command without a Short is not listed.
	Short, Long, Example string
	Aliases              []string
	Commands             []Command
	// Define adds the command's own flags, which take the place of common ones of
	// the same name. It is called only for the command that was asked for.
	Define func(*Command) Action

	path      string // the words that lead here
	flags     []*Flag
	exclusive [][]string
}

// An Action is the work of a command. Its error is printed and means [Failure],
// unless it comes from [Exit] or from a context.
type Action func(ctx context.Context, run *Run, args []string) error

// NoFlags returns the Define of a command that has only the common flags.
func NoFlags(action Action) func(*Command) Action { return func(*Command) Action { return action } }

// Main runs the command that args name, and returns the exit status.
func Main(root Command, args []string) int {
	root.path, root.Commands = root.name(), append(slices.Clip(root.Commands), helpCommand, completionCommand)
	if len(args) > 0 && args[0] == completeRequest {
		root.complete(args[1:])
		return int(Success)
	}
	if len(args) > 0 && args[0] == helpCommand.name() {
		args = append(slices.Clone(args[1:]), "--help")
	}
	cmd, args := root.find(args)
	run := &Run{name: root.path}
	action := cmd.define(run)
	args, err := cmd.parse(args)
	switch {
	case action == nil && len(args) > 0: // its flags must not be blamed first
		err = cmd.unknown(args[0])
	case err != nil:
	case action == nil && cmd.Given("version"):
		fmt.Println(root.path, "version", version())
		return int(Success)
	case action == nil || cmd.Given("help"):
		fmt.Print(cmd.help())
		return int(Success)
	default:
		err = cmp.Or(cmd.checkArguments(args), cmd.checkExclusive())
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\nRun '%s --help' for usage.\n", root.path, Safe(err.Error()), cmd.path)
		return int(Failure)
	}
	if err := run.perform(action, args); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.path, Safe(err.Error()))
	}
	return int(run.status)
}

func (c *Command) name() string {
	name, _, _ := strings.Cut(c.Use, " ")
	return name
}

// find returns the command that the first words of args lead to, and the other
// arguments. Flags that take a value may come before those words too.
func (c Command) find(args []string) (*Command, []string) {
	i := 0
	for ; i < len(args) && isFlag(args[i]) && args[i] != "--"; i++ {
		if name, _, hasValue := cutFlag(args[i]); !hasValue && name != "--help" && name != "-h" {
			i++
		}
	}
	for _, child := range c.Commands {
		if i < len(args) && (child.name() == args[i] || slices.Contains(child.Aliases, args[i])) {
			child.path = c.path + " " + child.name()
			return child.find(slices.Concat(args[:i], args[i+1:]))
		}
	}
	return &c, args
}

// define gives c all its flags. A group has no action.
func (c *Command) define(run *Run) (action Action) {
	if c.Define != nil {
		action = c.Define(c)
		run.addFlags(c)
	} else if c.path == run.name {
		c.Switch(new(bool), "version", "version for "+c.name()).Short = 'v'
	}
	c.Switch(new(bool), "help", "help for "+c.name()).Short = 'h'
	return action
}

func (c *Command) checkArguments(args []string) error {
	switch last := c.Use[strings.LastIndexByte(c.Use, ' ')+1:]; {
	case last == c.Use && len(args) > 0:
		return fmt.Errorf("%s takes no argument, but got %q", c.name(), args[0])
	case last == c.Use || last == "...]":
	case len(args) > 1:
		return fmt.Errorf("%s takes one %s, but got %d", c.name(), strings.Trim(last, "[]"), len(args))
	case len(args) == 0 && last[0] != '[':
		return fmt.Errorf("%s needs the argument %s", c.name(), last)
	}
	return nil
}

// unknown suggests the commands of that name one level further down, or else those whose names are like it.
func (c *Command) unknown(name string) error {
	var below, alike []string
	for _, child := range c.Commands {
		if child.Short == "" {
			continue
		}
		if found, rest := c.find([]string{child.name(), name}); len(rest) == 0 {
			below = append(below, `"`+found.path+`"`)
		}
		if typed := strings.ToLower(name); strings.HasPrefix(child.name(), typed) || spelling.Distance(child.name(), typed) <= 2 {
			alike = append(alike, child.name())
		}
	}
	if below == nil {
		below = alike
	}
	if below == nil {
		return fmt.Errorf("unknown command %q", name)
	}
	return fmt.Errorf("unknown command %q; did you mean %s?", name, strings.Join(below, " or "))
}

// parse sets the flags, written in GNU's way and anywhere before a "--". It returns the other arguments, up to any error.
func (c *Command) parse(words []string) (args []string, _ error) {
	for i := 0; i < len(words); i++ {
		if words[i] == "--" {
			return append(args, words[i+1:]...), nil
		} else if !isFlag(words[i]) {
			args = append(args, words[i])
			continue
		}
		name, value, hasValue := cutFlag(words[i])
		flag := c.lookup(name)
		switch {
		case flag == nil && len(words[i]) > 2 && c.lookup("-"+words[i]) != nil:
			return args, fmt.Errorf("unknown flag: %s; did you mean -%[1]s?", words[i])
		case flag == nil:
			return args, errors.New("unknown flag: " + name)
		case hasValue:
		case flag.isSwitch:
			value = "true"
		case i+1 == len(words):
			return args, errors.New("flag needs an argument: " + name)
		default:
			i++
			value = words[i]
		}
		if err := flag.set(value); err != nil {
			return args, fmt.Errorf("invalid argument %q for %q flag: %w", value, name, err)
		}
		flag.given = true
	}
	return args, nil
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// cutFlag takes apart "--name=value", "-n=value" and "-nvalue".
func cutFlag(word string) (name, value string, hasValue bool) {
	if word[1] == '-' {
		return strings.Cut(word, "=")
	}
	return word[:2], strings.TrimPrefix(word[2:], "="), len(word) > 2
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return info.Main.Version + " " + info.GoVersion
}
