package game

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzABoardThatIsReadIsWrittenAlike(f *testing.F) {
	type board struct {
		Name  string    `json:"name"`
		Cells [2][2]int `json:"cells"`
		More  []float64 `json:"more"`
	}
	f.Add([]byte(`{"name":"a","cells":[[1,2],[3,4]],"more":[0.5]}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		read, err := decodeBoard[board](line)
		if err != nil {
			return
		}
		written, _ := json.Marshal(read)
		if again, err := decodeBoard[board](written); err != nil || !reflect.DeepEqual(again, read) {
			t.Errorf("%q is read as %v, and then as %v: %v", line, read, again, err)
		}
	})
}
