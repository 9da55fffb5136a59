// Package tensors writes a member's weights as safetensors, for other tools to read.
package tensors
