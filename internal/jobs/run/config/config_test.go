package config

import (
	"cmp"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
)

const example = "../../../../examples/study.toml"

func parse(text string) (Config, error) {
	s, _ := Default(assignment.Game)
	err := settings.Parse("study.toml", []byte(text), &s)
	return s, err
}

func TestTheExamplesCommentsShowTheDefaults(t *testing.T) {
	text, err := os.ReadFile(example)
	if err != nil {
		t.Fatal(err)
	}
	const start = `start = "random"` + "\n"
	plain, err := parse(start + string(text))
	if err != nil {
		t.Fatal(err)
	}
	uncommented := regexp.MustCompile(`(?m)^# ([a-z_]+ = )`).ReplaceAllString(string(text), "$1")
	full, err := parse(strings.Replace(uncommented, `start = "builtin:assignment-2-taught"`, start, 1))
	if err != nil {
		t.Fatal(err)
	}

	resolve := func(s Config) []any {
		distribution, _ := s.Boards.distribution(assignment.Game)
		shape, _ := s.Shape()
		arms, _ := s.ArmsUnder(s.Rules)
		return []any{s.Seed, distribution, s.Rules, s.Pilot, shape, s.Teaching, s.Gates, s.SelfPlay, arms}
	}
	if got, want := resolve(full), resolve(plain); !reflect.DeepEqual(got, want) {
		t.Errorf("the comments say\n%+v\nand the defaults are\n%+v", got, want)
	}
}

func TestAFileChangesOnlyWhatItNames(t *testing.T) {
	s, err := parse(`start = "random"
boards = { set = "hard", hardness = 1.1 }
model = { preset = "base", layers = 2, layout = 2 }
rules.budget = 24
[[arms]]
name = "mute"
like = "T-corrupt"
no_statements = true
prices.proposal = 4`)
	if err != nil {
		t.Fatal(err)
	}
	if d, _ := s.Boards.distribution(assignment.Game); d.(boards.Distribution).Name != "hard-changed" || d.(boards.Distribution).Hardness != 1.1 {
		t.Errorf("the boards are %+v", d)
	}
	if shape, _ := s.Shape(); shape.Width != 256 || shape.Layers != 2 || shape != prompt.Plain.Shape(shape) {
		t.Errorf("the shape is %+v", shape)
	}
	want := s.Rules.(conductor.Rules)
	want.Corrupt, want.NoStatements, want.Prices.Proposal = true, true, 4
	if arms, _ := s.ArmsUnder(s.Rules); len(arms) != 9 || arms[8].Rules != want || want.Budget != 24 {
		t.Errorf("the arms are %+v", arms)
	}
}

func TestABadSettingIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"game = \"chess\"":                                            "study.toml:1: game",
		"[rules]\nturnz = 4":                                          `study.toml:2: unknown setting "rules.turnz"; did you mean "turns"?`,
		"rules = 4":                                                   "study.toml:1: rules: must be a table",
		"[rules]\nturns = 0":                                          "study.toml:2: rules.turns",
		"[rules]\ncorrupt = true":                                     "study.toml:1: rules",
		"[boards]\nset = \"easy\"":                                    "boards",
		"[boards]\n\nfirst_sees = 2":                                  "study.toml:3: boards.first_sees",
		"[selfplay]\ngenerashuns = 2":                                 "study.toml:2:",
		"[selfplay]\nconversations = 1":                               "study.toml:2: selfplay.conversations",
		"[selfplay]\nkeep = \"worst\"":                                "study.toml:2: selfplay.keep",
		"[selfplay]\nshards = 5":                                      "study.toml:2: selfplay.shards",
		"[selfplay]\nrate = nan":                                      "study.toml:2:",
		"[model]\nwidth = 32":                                         `start = "random"`,
		"start = \"random\"\n[model]\nexperts = 1":                    "study.toml:3: model.experts",
		"start = \"random\"\n[model]\nwidth = 4096\nlayers = 64":      "the limit is",
		"start = \"random\"\n[model]\nlayout = 3":                     "study.toml:3: model.layout",
		"[model]\nlayout = 1":                                         `start = "random"`,
		"selfplay.uptake = 4":                                         "study.toml:1: selfplay.uptake",
		"[evaluation]\narms = [\"T-talk\"]":                           "study.toml:2: evaluation.arms",
		"[[arms]]\nname = \"T-dialogue\"":                             "study.toml:2: arms[0].name",
		"[[arms]]\nname = \"a\"\n[[arms]]\nname = \"a\"":              "study.toml:4: arms[1].name",
		"[[arms]]\nname = \"a\"\nschedule = \"round-robin\"\n":        "study.toml:3: arms[0].schedule",
		"[[arms]]\nname = \"a\"\nturnz = 4":                           `study.toml:3: unknown setting "arms[0].turnz"; did you mean "turns"?`,
		"[[arms]]\nname = \"a\"\n[arms.rules]\nturns = \"4\"":         "study.toml:4: arms[0].rules.turns: must be a whole number",
		"[[arms]]\nname = \"a\"\n\nrules.prices.question = 0":         "study.toml:4: arms[0].rules.prices.question: is 0",
		"[[arms]]\nname = \"a\"\nlike = \"T-talk\"":                   "study.toml:3: arms[0].like",
		"[[arms]]\nname = \"a\"\nturns = 4\nrules = {budget = 8}":     "study.toml:3: arms[0].turns",
		"start = \"random\"\n[teaching.form]\nsteps = 2\nrounds = 3 ": "study.toml:4: teaching.form.rounds",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

// A run's default folder is named for this hash, which with release 0.1's settings is that release's.
func TestAnArmIsStoredAlikeHoweverItIsSpelt(t *testing.T) {
	const head = "[[arms]]\nname = 'short'\nlike = 'T-corrupt'\n"
	for _, rules := range []string{"turns = 4.0\npooled = false\nprices.proposal = 16", "rules = {turns = 4, pooled = false, prices = {proposal = 16}}"} {
		spelt, unread := parse(head + rules)
		spelt.Start, spelt.Model, spelt.Teaching = "builtin:taught", Model{}, selfplay.DefaultTeaching()
		spelt.Gates, spelt.SelfPlay = selfplay.DefaultGates(), selfplay.DefaultPlan()
		spelt.SelfPlay.Uptake = 3
		c, err := spelt.Stored()
		if err := cmp.Or(unread, err); err != nil {
			t.Fatal(err)
		}
		var stored Config
		data, err := store.Marshal(c)
		if err := cmp.Or(err, store.Unmarshal(data, &stored)); err != nil {
			t.Fatal(err)
		}
		for _, each := range []Config{c, stored} {
			if hash, err := store.ShortHash(each); hash != "7677a93afcb7" {
				t.Errorf("%q has the hash %s (%v)", rules, hash, err)
			}
		}
		want, _ := c.ArmsUnder(c.Rules)
		if got, err := stored.ArmsUnder(c.Rules); !reflect.DeepEqual(got, want) {
			t.Errorf("%q is read back as %+v (%v)", rules, got, err)
		}
	}
}

func TestTheSecondRecipeTeachesThePlainLayout(t *testing.T) {
	c, _ := Default(assignment.Game)
	if err := settings.Read("../../../../research/recipes/assignment-2.toml", &c); err != nil {
		t.Fatal(err)
	}
	if shape, err := c.Shape(); err != nil || shape != prompt.Plain.Shape(shape) {
		t.Errorf("the shape is %+v (%v)", shape, err)
	}
}
