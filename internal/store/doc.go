// Package store keeps values in versioned, checksummed, crash-safe files.
// It knows nothing of what they hold.
//
// There are three things to keep: one value in a file that is replaced whole
// ([WriteFile]), records in an append-only [Log], and the work of one recipe
// in a locked [Folder].
//
// # Layout
//
// A file is a run of frames. The first holds its [Format]. In a log each later
// frame holds a batch of records, and in any other file the second and last
// holds the value. A frame is six little-endian 32-bit words and a zstd frame:
//
//	0x184D2A50, 16   the mark and length of a frame that zstd skips
//	packed, size     the zstd frame's length, and that of its content
//	CRC-32C          of the zstd frame
//	CRC-32C          of the five words before
//
// So `zstd -dc FILE` prints plain MessagePack.
//
// # Values
//
// A struct is a map whose keys are its `json` tags. Reading skips fields that
// the type lacks and leaves alone those that the file lacks. A hash covers every
// field that is written, so a new one must be `omitempty`, with a zero value that
// means what was done before. That omits no struct or array: add a pointer to one.
//
// Files and hashes sort every map by key, so equal values
// give equal bytes. A nil slice and an empty one are not equal.
//
// # Limits
//
// A value may take [MaxSize] bytes, a record [MaxRecordSize], and either may
// nest [MaxDepth] deep. They are checked on writing and before decoding, as is
// that every length is backed by data and every integer fits its field.
package store

const (
	// MaxSize bounds a value's encoding before compression, and also the
	// memory that its lists, maps and pointers may ask for when decoded.
	MaxSize = 512 << 20
	// MaxRecordSize bounds the encoding of one record of a log.
	MaxRecordSize = 16 << 20
	// MaxDepth bounds the nesting of lists, maps and structs.
	MaxDepth = 64
)
