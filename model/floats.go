package model

import (
	"encoding/binary"
	"fmt"
)

// Floats are stored as one run of little-endian bytes.
type Floats []float32

// MarshalBinary implements encoding.BinaryMarshaler.
func (f Floats) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, []float32(f))
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (f *Floats) UnmarshalBinary(data []byte) error {
	if len(data)%4 != 0 {
		return fmt.Errorf("%d bytes are not a whole number of floats", len(data))
	}
	*f = make(Floats, len(data)/4)
	_, err := binary.Decode(data, binary.LittleEndian, []float32(*f))
	return err
}
