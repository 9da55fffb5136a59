// Package run carries out a config in one folder: pilot, teaching, self-play and
// evaluation. Each step keeps its work, so a second call resumes the first.
package run
