// Package all lists the studies. Package studies cannot, since each of them imports it.
package all
