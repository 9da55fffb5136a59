package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory"
	"github.com/frugal/frugal/internal/companions/memory/window"
	"github.com/frugal/frugal/internal/text/terminal"
)

const (
	endpointUsage = "the base `address` of the endpoint that made the memory's vectors"
	contextFlag   = "context-tokens"
)

// openMemory opens one with the encoder, and says if it must go by words alone.
func (f *encoderFlags) openMemory(dir string) (*memory.Memory, error) {
	encoder, err := f.open()
	if err != nil {
		return nil, err
	}
	m, err := memory.Open(dir, encoder)
	if err == nil && !f.cmd.Flags().Changed("stage") {
		if _, why := m.Stage(); why != "" {
			printNotice(f.cmd, "going by words alone: "+why)
		}
	}
	return m, err
}

// searchFlags choose how lines are found.
type searchFlags struct {
	*encoderFlags
	count int
	stage string
}

func addSearchFlags(cmd *cobra.Command, countUsage string) *searchFlags {
	const most = 1000
	f := &searchFlags{encoderFlags: addEncoderFlags(cmd, endpointUsage), count: 5}
	cmd.Flags().Var(positive{&f.count, most}, "count", countUsage)
	cmd.Flags().StringVar(&f.stage, "stage", "", "the last `stage` of retrieval: words, meaning or reordering (default the last that the memory can do)")
	return f
}

func (f *searchFlags) open(dir string) (*memory.Memory, memory.Stage, error) {
	stage := memory.Stage(f.stage)
	if stage != "" && !slices.Contains(memory.Stages, stage) {
		return nil, "", usageError(f.cmd, errors.New("--stage is words, meaning or reordering"))
	}
	m, err := f.openMemory(dir)
	if err != nil {
		return nil, "", err
	}
	last, _ := m.Stage()
	return m, cmp.Or(stage, last), nil
}

func newMemoryFindCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "find DIR QUERY",
		Short:   "Give the stored lines that best match a query",
		Example: `  frugal memory find notes "when is the launch"`,
		Args:    arguments(memoryFolder, "a query, in quotes"),
	}
	search, asJSON := addSearchFlags(cmd, "how many lines"), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, stage, err := search.open(args[0])
		if err != nil {
			return err
		}
		hits, err := m.Find(cmd.Context(), args[1], search.count, stage)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, map[string]any{"lines": hits, "stage": stage})
		case len(hits) == 0:
			printNotice(cmd, "no stored line matches")
		}
		for _, hit := range hits {
			printLines(cmd, "", hit.Line)
		}
		return nil
	}
	return cmd
}

// printLines writes lines as grep does.
func printLines(cmd *cobra.Command, indent string, lines ...memory.Line) {
	for _, line := range lines {
		fmt.Fprintf(cmd.OutOrStdout(), "%s%s:%d: %s\n", indent, terminal.Printable(line.File), line.Line, line.Text)
	}
}

func newMemoryAskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask DIR QUESTION --player PLAYER",
		Short: "Answer a question from stored lines, with its sources, or abstain",
		Long: `Answer a question from stored lines, with its sources, or abstain.

The player is shown the best lines, and its reply only points: the answer is cut from a
line that holds it, or is worked out by Frugal from amounts on the lines. Otherwise there is
no answer, and the reason is given. The status is 0 either way.`,
		Example: `  frugal memory ask notes "When is the launch?" --player chat:http://127.0.0.1:8080/v1 --model NAME`,
		Args:    arguments(memoryFolder, "a question, in quotes"),
	}
	search, asJSON := addSearchFlags(cmd, "how many lines the player is shown"), addJSONFlag(cmd)
	source := cmd.Flags().String("player", "", "the `player` that reads the lines: chat:BASE_URL or exec:COMMAND")
	addGuestFlags(cmd)
	unused := []string{"in-flight", contextFlag}
	for _, name := range unused {
		cmd.Flag(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !transport.Opens(*source) {
			return usageError(cmd, errors.New("ask needs --player chat:BASE_URL or --player exec:COMMAND"))
		} else if err := refuseFlags(cmd, "does not go with ask", unused...); err != nil {
			return err
		}
		settings := guestSettings(cmd, 1)[0]
		if search.source != "" {
			settings.Withheld = []string{cmp.Or(search.options.KeyVariable, transport.DefaultKeyVariable)}
		}
		prompt, err := memory.ReadPrompt(settings.Prompt)
		if err != nil {
			return err
		}
		player, err := transport.Open(*source, settings.Options)
		if err != nil {
			return err
		}
		defer player.Close()
		m, stage, err := search.open(args[0])
		if err != nil {
			return err
		}
		answer, err := m.Ask(cmd.Context(), args[1], memory.AskOptions{Player: player, Prompt: prompt, Lines: search.count, Stage: stage})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, answer)
		case answer.Text == nil:
			fmt.Fprintf(cmd.OutOrStdout(), "No answer: %s.\n", answer.Reason)
		default:
			fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSpace(*answer.Text))
		}
		printLines(cmd, "  ", slices.Compact(answer.Sources)...)
		printLines(cmd, "  superseded: ", answer.Superseded...)
		return nil
	}
	return cmd
}

func newMemoryContextCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "context DIR",
		Short: "Give the lines of a long conversation that best fill a budget of tokens",
		Long: `Give the lines of a long conversation that best fill a budget of tokens, in order.

A line that a later one repeats is merged into it, but never over a differing figure or name.
The rest are ranked by their match with the query, their age and their topic. The memory
itself is not changed.`,
		Example: `  frugal memory context notes --source chat --tokens 500 --query "the launch"`,
		Args:    arguments(memoryFolder),
	}
	options := window.Options{Tokens: 1000}
	encoder, asJSON := addEncoderFlags(cmd, endpointUsage), addJSONFlag(cmd)
	name := cmd.Flags().String("source", "", "the `name` of the conversation (default all sources, in order of time)")
	cmd.Flags().Var(positive{&options.Tokens, math.MaxInt32}, "tokens", "the budget")
	cmd.Flags().StringVar(&options.Query, "query", "", "the `text` that the context is for (default the last line)")
	cmd.Flags().Float32Var(&options.MergeAt, "merge-at", window.MergeAt, "the `cosine` from which two lines may be merged")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(options.MergeAt > 0 && options.MergeAt <= 1) {
			return usageError(cmd, errors.New("--merge-at is above 0, and at most 1"))
		}
		m, err := encoder.openMemory(args[0])
		if err != nil {
			return err
		}
		chosen, err := m.Context(cmd.Context(), *name, options)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, chosen)
		}
		printLines(cmd, "", chosen.Lines...)
		printNotice(cmd, fmt.Sprintf("%s in about %d tokens; %d merged, and %d left out", counted(len(chosen.Lines), "line"), chosen.Tokens, chosen.Merged, chosen.LeftOut))
		return nil
	}
	return cmd
}

// contextBound keeps a guest's transcript to so many tokens, or with 0 is nil.
func contextBound(tokens int) *guest.Bound {
	if tokens == 0 {
		return nil
	}
	return &guest.Bound{Name: fmt.Sprint(contextFlag, " ", tokens), Keep: func(lines []string) ([]int, error) {
		kept, _, err := window.Choose(context.Background(), lines, window.Options{Tokens: tokens, MergeAt: window.MergeAt})
		return kept, err
	}}
}
