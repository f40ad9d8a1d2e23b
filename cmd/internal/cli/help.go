package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// helpCommand is only listed: "help COMMAND" is taken for "COMMAND --help".
var helpCommand = Command{Use: "help [COMMAND ...]", Short: "Help about any command"}

func (c *Command) help() string {
	var text strings.Builder
	section := func(title string, gap int, lines ...string) {
		if slices.Max(append(lines, "")) != "" {
			table := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
			fmt.Fprintf(table, "\n%s:\n%s\n", title, strings.Join(lines, "\n"))
			table.Flush()
		}
	}
	var commands, flags []string
	for _, child := range c.Commands {
		if child.Short != "" {
			commands = append(commands, "  "+child.name()+"\t"+child.Short)
		}
	}
	for _, flag := range slices.SortedFunc(slices.Values(c.flags), func(a, b *Flag) int { return cmp.Compare(a.name, b.name) }) {
		flags = append(flags, flag.help())
	}
	operands := strings.TrimPrefix(c.Use, c.name()) + " [flags]"
	if commands != nil {
		operands = " [command]"
	}
	if text.WriteString(c.Short); c.Long != "" {
		text.WriteString(".\n\n" + c.Long)
	}
	text.WriteString("\n")
	section("Usage", 0, "  "+c.path+operands)
	if c.Aliases != nil {
		section("Aliases", 0, "  "+c.name()+", "+Join(c.Aliases))
	}
	section("Examples", 0, c.Example)
	section("Available Commands", 2, slices.Sorted(slices.Values(commands))...)
	section("Flags", 3, flags...)
	if commands != nil {
		fmt.Fprintf(&text, "\nUse \"%s [command] --help\" for more information about a command.\n", c.path)
	}
	return text.String()
}

func (f *Flag) help() string {
	line := "      --" + f.name
	if f.Short != 0 {
		line = fmt.Sprintf("  -%c, --%s", f.Short, f.name)
	}
	if quoted := strings.Split(f.usage, "`"); len(quoted) > 1 {
		line += " " + quoted[1]
	} else if !f.isSwitch {
		line += " NAME"
	}
	if line += "\t" + strings.ReplaceAll(f.usage, "`", ""); f.initial != "" {
		line += " (default " + f.initial + ")"
	}
	return line
}

// completeRequest is the first argument with which a shell's script asks for completions.
// The last is ":" and the word so far, since PowerShell would drop an empty one.
const completeRequest = "__complete"

// complete prints the commands, flags or choices that the last word may become. If there are none, the shell offers files.
func (c Command) complete(words []string) {
	if len(words) == 0 {
		return
	}
	typed := strings.TrimPrefix(words[len(words)-1], ":")
	// To bash, "=" is a word of its own.
	cmd, before := c.find(slices.DeleteFunc(words[:len(words)-1], func(word string) bool { return word == "=" || word == helpCommand.name() }))
	cmd.define(&Run{name: c.path})
	if name, _, hasValue := strings.Cut(typed, "="); hasValue && isFlag(name) {
		before = append(before, name)
	}
	var offers []string
	var valued *Flag
	if last := len(before) - 1; last >= 0 && isFlag(before[last]) {
		valued = cmd.lookup(before[last])
	}
	switch {
	case valued != nil && !valued.isSwitch:
		typed = strings.TrimPrefix(typed, "=")
		for _, choice := range valued.Choices {
			offers = append(offers, typed[:strings.LastIndexAny(typed, "=,")+1]+choice)
		}
	case strings.HasPrefix(typed, "-"):
		for _, flag := range cmd.flags {
			offers = append(offers, "--"+flag.name)
		}
	default:
		for _, child := range cmd.Commands {
			if child.Short != "" {
				offers = append(offers, child.name())
			}
		}
	}
	for _, offer := range offers {
		if strings.HasPrefix(offer, typed) {
			fmt.Println(offer)
		}
	}
}

var completionCommand = Command{
	Use:   "completion",
	Short: "Write a script with which a shell completes commands and flags",
	Commands: []Command{
		shellCommand("bash", `put eval "$(PROGRAM completion bash)" in ~/.bashrc`, `# bash completion for PROGRAM
_PROGRAM() { COMPREPLY=($(PROGRAM __complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" ":${COMP_WORDS[COMP_CWORD]}")); }
complete -o default -F _PROGRAM PROGRAM
`),
		shellCommand("zsh", `put source <(PROGRAM completion zsh) in ~/.zshrc, after compinit`, `#compdef PROGRAM
_PROGRAM() { compadd -- $(PROGRAM __complete "${(@)words[2,CURRENT-1]}" ":$PREFIX") || _files; }
if [[ $funcstack[1] == _PROGRAM ]]; then _PROGRAM; else compdef _PROGRAM PROGRAM; fi
`),
		shellCommand("fish", `save the output as ~/.config/fish/completions/PROGRAM.fish`, `# fish completion for PROGRAM
function __PROGRAM_complete; PROGRAM __complete (commandline -opc)[2..] :(commandline -ct); end
complete -c PROGRAM -n '__PROGRAM_complete | string length -q' -f -a '(__PROGRAM_complete)'
`),
		shellCommand("powershell", `put PROGRAM completion powershell | Out-String | Invoke-Expression in your profile`, `# powershell completion for PROGRAM
Register-ArgumentCompleter -Native -CommandName PROGRAM -ScriptBlock {
	param($word, $command, $cursor)
	$before = @($command.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
	PROGRAM __complete @before ":$word"
}
`),
	},
}

func shellCommand(shell, advice, script string) Command {
	return Command{Use: shell, Short: "Write the script for " + shell, Define: func(cmd *Command) Action {
		program, _, _ := strings.Cut(cmd.path, " ")
		cmd.Long = "To have " + shell + " complete commands and flags, " + strings.ReplaceAll(advice, "PROGRAM", program) + "."
		return func(_ context.Context, run *Run, _ []string) error {
			_, err := run.Out.WriteString(strings.ReplaceAll(script, "PROGRAM", program))
			return err
		}
	}}
}
