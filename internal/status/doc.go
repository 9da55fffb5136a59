// Package status says how far the work in a folder has come. It takes no lock,
// and reads small files only.
package status
