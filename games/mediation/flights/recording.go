package flights

import (
	"fmt"
	"math"

	"github.com/frugal/frugal/game"
)

// A filedGame is one object of DialOp's file. Its other fields repeat these, or are constant.
type filedGame struct {
	filedBoard
	Log    []filedAction `json:"action_log"`
	Scores struct {
		Reward *float64 `json:"reward"`
	} `json:"scores"`
	Result struct {
		Score *float64 `json:"score"`
		Norm  *float64 `json:"norm"`
		Best  *float64 `json:"best"`
		Worst *float64 `json:"worst"`
	} `json:"result"`
}

type filedAction struct {
	Type      string `json:"type"`
	Proposals []struct {
		Flight *float64 `json:"flight_id"`
		Cost   struct {
			Total *float64 `json:"total"`
		} `json:"cost"`
	} `json:"proposals"`
	Player   *float64 `json:"player"`
	Response struct {
		Accept *bool `json:"accept"`
	} `json:"response"`
}

// Parse reads one object of DialOp's file, and scores any game that it logs. It refuses a
// wrong best or worst, which shows that the board is not the one that was played.
func Parse(object []byte) (r game.Recording[Board], err error) {
	var f filedGame
	if err := decode(object, &f); err != nil {
		return r, err
	}
	if r.Board, err = f.board(); err != nil {
		return r, err
	}
	_, scale := r.Board.Solve()
	if logged := f.Result.Best; logged != nil && *logged != float64(scale.Best) {
		return r, fmt.Errorf("result.best is %v, but the best pair scores %d: correct it or leave it out", *logged, scale.Best)
	}
	if logged := f.Result.Worst; logged != nil && *logged != float64(scale.Worst) {
		return r, fmt.Errorf("result.worst is %v, but the worst pair scores %d: correct it or leave it out", *logged, scale.Worst)
	}

	log := replay{board: r.Board}
	for step := 0; step < len(f.Log) && log.agreed == nil; step++ {
		if err := log.apply(step, f.Log[step]); err != nil {
			return r, fmt.Errorf("action_log[%d]: %w", step, err)
		}
	}
	result := r.Board.Result(log.agreed)
	if log.agreed != nil {
		points := float64(scale.Best - result.Regret)
		log.compare("result.score", f.Result.Score, points)
		log.compare("result.norm", f.Result.Norm, result.Score)
		log.compare("scores.reward", f.Scores.Reward, points)
	}
	r.Played, r.Agreed, r.Score, r.Measures, r.Differences = len(f.Log) > 0, log.agreed != nil, result.Score, result.Measures(), log.differences
	return r, nil
}

// A replay follows a log's proposals. People were not held to turns, so it is not either.
type replay struct {
	board           Board
	pending, agreed *Pair
	accepted        [Users]bool
	differences     []string
}

func (r *replay) apply(step int, action filedAction) error {
	var fields reader
	switch action.Type {
	case "proposal":
		if len(action.Proposals) != Users {
			return fmt.Errorf("proposals must list %d flights, and lists %d", Users, len(action.Proposals))
		}
		var p Pair
		for user, proposal := range action.Proposals {
			name := fmt.Sprintf("proposals[%d].flight_id", user)
			if p[user] = fields.whole(name, proposal.Flight); fields.err == nil {
				fields.err = within(name, p[user], 0, len(r.board.Users[user].Flights)-1)
			}
		}
		for user := 0; fields.err == nil && user < Users; user++ {
			name := fmt.Sprintf("action_log[%d].proposals[%d].cost.total", step, user)
			r.compare(name, action.Proposals[user].Cost.Total, float64(r.board.Scorecard(user, p).Total()))
		}
		r.pending, r.accepted = &p, [Users]bool{}
	case "proposal_response":
		user := fields.whole("player", action.Player)
		if user < 0 || user >= Users || action.Response.Accept == nil {
			fields.fail("a response needs player to be 0 or 1, and response.accept to be true or false")
			break
		}
		if r.accepted[user] = *action.Response.Accept; r.accepted == [Users]bool{true, true} {
			r.agreed = r.pending
		}
	}
	return fields.err
}

func (r *replay) compare(name string, logged *float64, worked float64) {
	if logged != nil && math.Abs(*logged-worked) > 1e-6 {
		r.differences = append(r.differences, fmt.Sprintf("%s is logged as %.6g, and works out as %.6g", name, *logged, worked))
	}
}
