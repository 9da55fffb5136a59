package env

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unsafe"

	"github.com/frugal/frugal/game"
)

// Protocol is the version of what [Serve] reads and writes. It changes only if a client would have to.
const Protocol = 1

// A message is a byte for its kind, four for the length of its body, and the body.
// Numbers are little-endian, as on every system that Frugal is built for.
const (
	kindReset         = 'R'
	kindStep          = 'S'
	kindReply         = 'T'
	kindSampleActions = 's'
	kindSampleReplies = 't'
	kindDescribe      = 'D'

	kindHello = 'H'
	kindBatch = 'B'
	kindError = 'E'

	headerSize = 5
	// largestMessage catches a client that has lost its place, and keeps an answer's length within its four bytes.
	largestMessage = 1 << 30
)

// Serve says hello, and then answers each request with one message, until the requests end.
func Serve(ctx context.Context, b *Batch, requests io.Reader, answers io.Writer) error {
	r, w := bufio.NewReader(requests), bufio.NewWriter(answers)
	hello, err := json.Marshal(struct {
		Protocol int    `json:"protocol"`
		Game     string `json:"game"`
		Count    int    `json:"count"`
		Seats    int    `json:"seats"`
		Rules    any    `json:"rules"`
		game.Arrays
	}{Protocol, b.settings.Game.Name, b.settings.Count, b.settings.Game.Seats, b.settings.Rules, b.Arrays})
	if err != nil {
		return err
	}
	for kind, parts := byte(kindHello), [][]byte{hello}; ; {
		if err := write(w, kind, parts); err != nil {
			return err
		}
		asked, body, err := read(r)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("a request cannot be read: %w", err)
		}
		if kind, parts, err = b.answer(ctx, asked, body); err != nil {
			kind, parts = kindError, [][]byte{[]byte(err.Error())}
		}
	}
}

func (b *Batch) answer(ctx context.Context, kind byte, body []byte) (_ byte, parts [][]byte, err error) {
	switch kind {
	case kindSampleActions:
		actions, err := b.SampleActions()
		return kind, [][]byte{bytesOf(actions)}, err
	case kindSampleReplies:
		parts, err = asJSON(b.SampleReplies())
		return kind, parts, err
	case kindDescribe:
		parts, err = asJSON(b.Describe())
		return kind, parts, err
	case kindReset:
		var from struct {
			Seed  uint64 `json:"seed"`
			First int    `json:"first"`
		}
		if err = json.Unmarshal(body, &from); err == nil {
			err = b.Reset(ctx, from.Seed, from.First)
		}
	case kindStep:
		actions := make([]int32, len(body)/4)
		if copy(bytesOf(actions), body) != len(body) {
			return 0, nil, fmt.Errorf("%d bytes are no list of 32-bit actions", len(body))
		}
		err = b.Step(ctx, actions)
	case kindReply:
		var texts []string
		if err = json.Unmarshal(body, &texts); err == nil {
			err = b.Reply(ctx, texts)
		}
	default:
		err = fmt.Errorf("protocol %d has no request %q", Protocol, kind)
	}
	// The widest come first, so that each is aligned within the body.
	return kindBatch, [][]byte{
		bytesOf(b.Rewards), bytesOf(b.Boards), bytesOf(b.Seats), bytesOf(b.Observations), bytesOf(b.Masks), bytesOf(b.Ended), bytesOf(b.Legal),
	}, err
}

func asJSON(value any, err error) ([][]byte, error) {
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(value)
	if len(text) > largestMessage {
		return nil, fmt.Errorf("the answer has %d bytes, and the limit is %d: use fewer environments", len(text), largestMessage)
	}
	return [][]byte{text}, err
}

func read(r io.Reader) (kind byte, body []byte, err error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	size := binary.LittleEndian.Uint32(header[1:])
	if size > largestMessage {
		return 0, nil, fmt.Errorf("it claims %d bytes, and the limit is %d", size, largestMessage)
	}
	if body, err = io.ReadAll(io.LimitReader(r, int64(size))); err == nil && len(body) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	return header[0], body, err
}

func write(w *bufio.Writer, kind byte, parts [][]byte) error {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	for _, part := range append([][]byte{binary.LittleEndian.AppendUint32([]byte{kind}, uint32(size))}, parts...) {
		_, _ = w.Write(part) // Flush reports any failure
	}
	return w.Flush()
}

// bytesOf shares the memory of some numbers. A copy would cost a good part of a step.
func bytesOf[T bool | int16 | int32 | int64 | float64](numbers []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(one)))
}
