// Package messages is Mediation under DialOp's own rules: free text in two rooms, with no budget.
package messages
