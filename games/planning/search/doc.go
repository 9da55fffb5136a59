// Package search is the assistant's tool under DialOp's free-text rules: a deterministic search of the sites.
//
//	Search(fields=[name, price], filters=[category == park], text_query=viewpoint, sort_by=[distance_to(Signal Hill)], limit=3)
package search
