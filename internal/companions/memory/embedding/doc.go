// Package embedding turns texts into vectors, with a static matrix in Model2Vec's
// format or through an endpoint in OpenAI's.
package embedding
