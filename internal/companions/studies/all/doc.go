// Package all lists the studies, which package studies cannot, since they import it.
package all
