// Package metrics keeps the figures that training gives as it goes, in a plain file that may be read meanwhile.
//
// The file, metrics.jsonl, has a line for each measurement:
//
//	{"series":"teaching/form","step":20,"time":1767225600.5,"loss":2.31}
//
// Work that is done again after an interruption is measured again, and the later line counts. No result rests on the file.
package metrics
