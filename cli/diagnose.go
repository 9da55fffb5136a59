package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/diagnosis"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/store"
)

func newDiagnoseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diagnose DIR",
		Short: "Say why a team lost what it lost, and what its messages did",
		Long: `Say why a team lost what it lost, and what its messages did.

DIR is made by 'frugal eval' or 'frugal run'. The arm is T-dialogue, unless --arm names another.
The loss is split into three parts, which sum to 1 less the score:
  never told              1, less an exact solver's score on what each seat held at its last call
  told but ignored        that, less the score of the seats' last candidates
  known but not proposed  that, less the team's score

Then one message in each episode is muted, and the team plays on with the same random draws.
Influence is the share of those messages that change a later reply. A chat: or exec: player
is called only if --player or --partner names it again, and its replies are kept in DIR.

--board, --ending or --worst picks one episode, and lists its calls. With --call, you then
--drop, --edit or --swap that message, and see what follows.`,
		Example: `  frugal diagnose runs/team
  frugal diagnose runs/mine --player 'exec:python3 player.py' --count 50 --json
  frugal diagnose runs/team --worst
  frugal diagnose runs/team --worst --call 1 --drop
  frugal diagnose runs/team --board 3 --call 0 --edit '01234567 propose'
  frugal diagnose runs/team --board 3 --call 1 --swap scripted:exact`,
		Args: arguments("the folder of an evaluation or a run"),
	}
	choice, workers, asJSON := addChoiceFlags(cmd), addWorkersFlag(cmd), addJSONFlag(cmd)
	seats := addSeatFlags(cmd, "the `player` again, if it has moved or is a chat: or exec: player")
	addPlayerSeatFlag(cmd, "--player")
	addGameFlag(cmd)
	flags, count := cmd.Flags(), 0
	flags.Var(positive{&count, evaluation.MaxEpisodes}, "count", "how many of the boards (default all)")
	flags.Int("call", 0, "the `index` of the call to change, from 0")
	flags.Bool("drop", false, "keep that call's speech from the other seats")
	flags.String("edit", "", "the `text` to say in that call's place")
	flags.String("swap", "", "the `player`, a member or a script, to make that one call")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen := choice()
		one := chosen != evaluation.Choice{Arm: chosen.Arm}
		if err := cmp.Or(seats.refuseUnused(), checkChangeFlags(cmd, one)); err != nil {
			return err
		}
		stored, err := folders.Evaluation(args[0])
		if err != nil {
			return err
		}
		arm, err := stored.Arm(chosen.Arm)
		if err := cmp.Or(checkGameFlag(cmd, stored.Recipe.Game.Name, args[0]), err, stored.Finished()); err != nil {
			return err
		}
		work := diagnosing{cmd, diagnosis.Subject{Stored: stored, Arm: arm.Name}, seats, *workers, *asJSON}
		if chosen.Arm = arm.Name; one {
			return work.follow(chosen)
		}
		return work.diagnose(count)
	}
	return cmd
}

// checkChangeFlags requires one episode, one call and one change to it, or else none of the last two.
func checkChangeFlags(cmd *cobra.Command, oneEpisode bool) error {
	if !oneEpisode {
		return refuseFlags(cmd, "needs an episode: pick one with --board or --worst", "call", "drop", "edit", "swap")
	}
	flags, changes := cmd.Flags(), 0
	for _, name := range []string{"edit", "swap"} {
		if flags.Changed(name) {
			changes++
		}
	}
	if drop, _ := flags.GetBool("drop"); drop { // the flag is there
		changes++
	}
	if changes > 1 || flags.Changed("call") != (changes == 1) {
		return usageError(cmd, errors.New("a change takes --call, and one of --drop, --edit and --swap"))
	}
	return refuseFlags(cmd, "is for a whole arm, and not one episode", "count")
}

type diagnosing struct {
	cmd *cobra.Command
	diagnosis.Subject
	seats   *seatFlags
	workers int
	asJSON  bool
}

// withTeam seats the stored team again. Guests' stored replies are used, and their new ones are kept apart from those.
func (d diagnosing) withTeam(play func(diagnosis.Subject, evaluation.Options) error) error {
	seated, err := seatAgain(d.cmd, d.Stored, d.seats)
	if err != nil {
		return err
	}
	var dirs []string
	if seated.HasGuests() {
		dirs = []string{filepath.Join(d.Stored.Dir, "diagnosis"), d.Stored.Dir}
		lock, err := store.Lock(dirs[0])
		if err != nil {
			return cmp.Or(err, seated.Close())
		}
		defer lock.Close()
	}
	d.Team = players.Again(seated.Team, d.Stored.Recipe.Players)
	options, closeProgress := evaluationOptions(d.cmd, workersFor(d.cmd, d.workers, seated.HasGuests()))
	err = seated.Play(d.cmd.Context(), func() error { return play(d.Subject, options) }, dirs...)
	if closeProgress(); seated.HasGuests() {
		printSpent(d.cmd.ErrOrStderr(), err, &seated.Journal)
	}
	return err
}

func (d diagnosing) diagnose(count int) error {
	var found diagnosis.Diagnosis
	err := d.withTeam(func(s diagnosis.Subject, options evaluation.Options) (err error) {
		found, err = s.Diagnose(d.cmd.Context(), count, options)
		return err
	})
	switch {
	case err != nil:
		return err
	case d.asJSON:
		err = printJSON(d.cmd, found)
	default:
		err = printDiagnosis(d.cmd, d.Stored.Recipe.Game.Name, found)
	}
	if err == nil && found.Failed > 0 {
		err = fmt.Errorf("%d episodes failed and are not counted, and the same command again plays them again; in the first, %s", found.Failed, found.Failure)
	}
	return err
}

func printDiagnosis(cmd *cobra.Command, game string, d diagnosis.Diagnosis) error {
	w := cmd.OutOrStdout()
	fmt.Fprintf(w, "%s scores %s over %d episodes, and so loses %s\n", d.Arm, formatScore(d.Score), d.Episodes, formatScore(1-d.Score))
	if d.Lost == nil {
		fmt.Fprintf(w, "The loss is not split, since %s has no solver for what a seat holds\n", game)
	} else if err := printTable(cmd, []string{"part", "lost, with 95% interval", "down to"}, [][]string{
		{"never told", d.Estimates.NeverTold.String(), formatScore(*d.Exact) + ", an exact solver on what each seat held"},
		{"told but ignored", d.Estimates.ToldButIgnored.String(), formatScore(*d.Candidates) + ", the seats' last candidates"},
		{"known but not proposed", d.Estimates.KnownButNotProposed.String(), formatScore(d.Score) + ", the team's score"},
	}); err != nil {
		return err
	}
	if d.Messages == 0 {
		_, err := fmt.Fprintln(w, "\nNo message was muted and played on, so no influence is shown")
		return err
	}
	fmt.Fprintf(w, "\nOne message was muted in each of %d episodes, and the team played on\n", d.Messages)
	rows := [][]string{{"influence: it changed a later reply", fmt.Sprintf("%s (%s to %s)", formatScore(d.Influence), formatScore(d.Interval[0]), formatScore(d.Interval[1]))}}
	for seat, share := range d.BySeat {
		rows = append(rows, []string{fmt.Sprintf("seat %d's was the first to change", seat), formatScore(share)})
	}
	rows = append(rows, []string{"it changed the score", formatScore(d.ScoreChanged)}, []string{"worth: the score with it, less without", d.Worth.String()})
	return printTable(cmd, []string{"measure", "mean"}, rows)
}

// follow lists an episode's calls, or changes one and shows what follows.
func (d diagnosing) follow(choice evaluation.Choice) error {
	log, flags := d.Stored.Log(), d.cmd.Flags()
	stored, err := log.First(choice)
	if err != nil {
		return err
	}
	if !flags.Changed("call") {
		return d.printCalls(stored)
	}
	var change diagnosis.Change
	if change.Call, _ = flags.GetInt("call"); flags.Changed("edit") { // the flag is there
		change.Text = new(flags.Lookup("edit").Value.String())
	} else if flags.Changed("swap") {
		if change.Player, err = players.Open(log.Game, flags.Lookup("swap").Value.String()); err != nil {
			return err
		}
	}
	var (
		played evaluation.Entry
		text   string
	)
	if err := d.withTeam(func(s diagnosis.Subject, options evaluation.Options) (err error) {
		played, text, err = s.Follow(d.cmd.Context(), stored, change, options)
		return err
	}); err != nil {
		return err
	}
	if played.Failed() {
		return fmt.Errorf("the episode failed, and the same command again plays it again: %s", played.Failure)
	}
	call := stored.Outcome.Calls[change.Call]
	if d.asJSON {
		before, beforeErr := log.Line(stored)
		after, afterErr := log.Line(played)
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return err
		}
		return printJSON(d.cmd, map[string]any{"call": change.Call, "seat": call.Seat, "was": call.Text, "now": text, "stored": before, "followed": after})
	}
	w, how := d.cmd.OutOrStdout(), "says %q"
	if change.Text == nil && change.Player == nil {
		how = "is heard as %q, unknown to it"
	}
	if err := printConversation(d.cmd, log.Game, stored); err != nil {
		return err
	}
	fmt.Fprintf(w, "\nNow in call %d, seat %d "+how+"\n\n", change.Call, call.Seat, text)
	if err := printConversation(d.cmd, log.Game, played); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "\nThe score goes from %s to %s\n", formatScore(stored.Score()), formatScore(played.Score()))
	return err
}

func (d diagnosing) printCalls(entry evaluation.Entry) error {
	if d.asJSON {
		return printJSON(d.cmd, map[string]any{"arm": entry.Arm, "board": entry.Board, "calls": entry.Outcome.Calls})
	}
	var rows [][]string
	for i, call := range entry.Outcome.Calls {
		rows = append(rows, []string{strconv.Itoa(i), strconv.Itoa(call.Seat), call.Text})
		if call.Reason != "" {
			rows[i][2] += " (illegal)"
		}
	}
	w := d.cmd.OutOrStdout()
	fmt.Fprintf(w, "%s on board %d: %s, which scores %s\n", entry.Arm, entry.Board, entry.Ending(), formatScore(entry.Score()))
	if err := printTable(d.cmd, []string{"call", "seat", "reply"}, rows); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, "To change one, add --call with --drop, --edit or --swap")
	return err
}
