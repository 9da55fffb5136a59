// Package humans reads DialOp's files of Planning, and scores the games that people played in them.
package humans
