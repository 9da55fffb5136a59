package transport_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/frugal/frugal/agents/transport"
)

// A chat server is called, and its reasoning is kept from whoever hears the reply.
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"content": "<think>Mine is 649.</think>Hello"}}]}`)
	}))
	defer server.Close()
	endpoint, err := transport.Open("chat:"+server.URL, transport.Options{Model: "any"})
	if err != nil {
		log.Panic(err)
	}
	defer endpoint.Close()

	response, err := endpoint.Call(context.Background(), transport.Request{Messages: []transport.Message{{Role: "user", Content: "Speak."}}})
	fmt.Println(response.Spoken(), err)
	// Output: Hello <nil>
}
