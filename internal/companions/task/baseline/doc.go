// Package baseline answers by counting words, to show what a task gives away
// without a language model: the nearest example by TF-IDF, and a linear classifier.
package baseline
