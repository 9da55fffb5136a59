package metrics

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// EventsFile has the name that TensorBoard looks for.
const EventsFile = "events.out.tfevents.0.frugal"

// The numbers of fields in TensorFlow's event.proto and summary.proto.
const (
	eventTime, eventStep, eventVersion, eventSummary = 1, 2, 3, 5
	summaryValue                                     = 1
	valueTag, valueScalar                            = 1, 2
)

// events is a TFRecord file of Event messages.
type events struct{ file *os.File }

// createEvents writes the file anew, from the lines so far.
func createEvents(dir string, lines []line) (*events, error) {
	file, err := os.Create(filepath.Join(dir, EventsFile))
	if err != nil {
		return nil, err
	}
	e := &events{file}
	err = e.record(appendField(nil, eventVersion, []byte("brain.Event:2")))
	for i := 0; err == nil && i < len(lines); i++ {
		err = e.add(lines[i])
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return e, nil
}

func appendField(message []byte, number protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), content)
}

func (e *events) add(l line) error {
	var summary []byte
	for _, name := range slices.Sorted(maps.Keys(l.figures)) {
		value := protowire.AppendTag(appendField(nil, valueTag, []byte(l.series+"/"+name)), valueScalar, protowire.Fixed32Type)
		summary = appendField(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(l.figures[name]))))
	}
	event := protowire.AppendFixed64(protowire.AppendTag(nil, eventTime, protowire.Fixed64Type), math.Float64bits(l.time))
	event = protowire.AppendVarint(protowire.AppendTag(event, eventStep, protowire.VarintType), uint64(l.step))
	return e.record(appendField(event, eventSummary, summary))
}

// record frames a message: its length and then itself, each followed by its masked CRC-32C.
func (e *events) record(message []byte) error {
	var frame []byte
	for _, part := range [][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(message))), message} {
		masked := bits.RotateLeft32(crc32.Checksum(part, crc32.MakeTable(crc32.Castagnoli)), -15) + 0xa282ead8
		frame = binary.LittleEndian.AppendUint32(append(frame, part...), masked)
	}
	_, err := e.file.Write(frame)
	return err
}
