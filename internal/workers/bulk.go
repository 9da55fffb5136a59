package workers

import (
	"fmt"
	"hash/crc32"
	"slices"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// A bulk is a message of bare bytes, whose size both ends know beforehand. It is sent
// from and received into its place, which must stay as it is until the peer has answered.
type bulk []byte

// A codec is gRPC's own, except for bulks.
type codec struct{ encoding.CodecV2 }

func newCodec() codec { return codec{encoding.GetCodecV2(proto.Name)} }

func (c codec) Marshal(message any) (mem.BufferSlice, error) {
	if data, ok := message.(bulk); ok {
		return mem.BufferSlice{mem.SliceBuffer(data)}, nil
	}
	return c.CodecV2.Marshal(message)
}

func (c codec) Unmarshal(data mem.BufferSlice, message any) error {
	into, ok := message.(bulk)
	if !ok {
		return c.CodecV2.Unmarshal(data, message)
	}
	if data.Len() != len(into) {
		return fmt.Errorf("a part has %d bytes, and should have %d", data.Len(), len(into))
	}
	data.CopyTo(into)
	return nil
}

// inParts calls a stream's SendMsg or RecvMsg for each part of some blocks of bytes.
func inParts(move func(message any) error, blocks ...[]byte) error {
	for _, block := range blocks {
		for part := range slices.Chunk(block, partSize) {
			if err := move(bulk(part)); err != nil {
				return err
			}
		}
	}
	return nil
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(blocks ...[]byte) (sum uint32) {
	for _, block := range blocks {
		sum = crc32.Update(sum, castagnoli, block)
	}
	return sum
}
