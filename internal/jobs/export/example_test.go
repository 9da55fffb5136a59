package export_test

import (
	"io"
	"os"

	"github.com/frugal/frugal/internal/jobs/export"
)

func ExampleAsCSV() {
	_ = export.AsCSV(os.Stdout, func(w io.Writer) error {
		_, err := io.WriteString(w, `{"arm":"=1+1","score":-0.5,"cost":{"calls":2},"seed":18446744073709551615}
{"arm":"b","score":null,"failure":"no, sir","turns":[{"seat":0}]}
`)
		return err
	})
	// Output:
	// arm,score,cost.calls,seed,failure,turns
	// '=1+1,-0.5,2,18446744073709551615,,
	// b,,,,"no, sir","[{""seat"":0}]"
}
