// Package pilot tries Assignment's turns and question allowance with scripted players, before anything is trained.
package pilot
