// Package verify works out again the results in a folder of any kind.
package verify
