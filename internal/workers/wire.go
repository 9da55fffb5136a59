package workers

import (
	"errors"
	"fmt"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

const (
	protocol      = 3
	versionHeader = "frugal-version"
	// partSize keeps a message well under gRPC's 4 MiB, past which a peer seems dead.
	partSize = 1 << 20
	// A team has at most mostPlaces, held by mostPlayers different ones. Its members
	// have at most mostBytes as they travel, and mostWeights, 1 GiB, once opened.
	mostPlaces  = 1 << 16
	mostPlayers = 1 << 10
	mostBytes   = 512 << 20
	mostWeights = 256 << 20
	// mostExampleBytes bounds a shard's examples as they travel.
	mostExampleBytes = 64 << 20
	// window is how many bytes may be on their way unread, and bufferSize how many go in
	// one system call. A peer whose cores are all busy is slow to ask for more.
	window, bufferSize = 4 << 20, 256 << 10
	// A peer that is silent for pingAfter is pinged, and dropped after as long
	// again. gRPC allows no less.
	pingAfter = 10 * time.Second
)

var (
	requestFormat = store.Format{Name: "worker request", Version: protocol, Limit: store.MaxRecordSize}
	replyFormat   = store.Format{Name: "worker reply", Version: protocol, Limit: store.MaxRecordSize}

	errTooLarge = fmt.Errorf("the team's members are over the limit of %d bytes", mostBytes)
)

// A request has one of its fields set.
type request struct {
	// Hello asks for a welcome alone.
	Hello bool    `json:"hello,omitempty"`
	Team  *roster `json:"team,omitempty"`
	Part  *part   `json:"part,omitempty"`
	// Match is MessagePack, which only the game can read.
	Match []byte `json:"match,omitempty"`

	Training *training `json:"training,omitempty"`
	Task     *taskHead `json:"task,omitempty"`
}

// A part is the next piece of the first member that the worker still lacks.
type part struct {
	Data []byte `json:"data"`
	Last bool   `json:"last"`
}

// A welcome answers a team. If members are missing, another follows once they are seated.
type welcome struct {
	Cores   int      `json:"cores"`
	Missing []string `json:"missing"`
}

// A result answers a match.
type result struct {
	// Match is the hash of the one that was played.
	Match string                `json:"match"`
	Entry game.Entry[store.Raw] `json:"entry"`
}

// A reply has one of its fields set. A failure ends the session.
type reply struct {
	Welcome *welcome `json:"welcome,omitempty"`
	Result  *result  `json:"result,omitempty"`
	Learned *learned `json:"learned,omitempty"`
	Failure string   `json:"failure,omitempty"`
}

// resultOf returns the reply to a match's bytes.
func resultOf(match []byte, entry game.Entry[any]) (reply, error) {
	episode, err := store.Marshal(entry.Episode)
	return reply{Result: &result{hashOf(match), game.With(entry, store.Raw(episode))}}, err
}

// Remote messages must be protobuf, so each value travels as checked bytes in this type.
var payloadType = string(proto.MessageName(&wrapperspb.BytesValue{}))

// pack returns the message that carries a value.
func pack(format store.Format, value any) (*remote.RemoteMessage, error) {
	data, err := store.Encode(format, value)
	if err != nil {
		return nil, err
	}
	payload, err := proto.Marshal(wrapperspb.Bytes(data))
	return &remote.RemoteMessage{MessageType: batchOf(payload, &actor.PID{})}, err
}

func batchOf(payload []byte, target *actor.PID) *remote.RemoteMessage_MessageBatch {
	return &remote.RemoteMessage_MessageBatch{MessageBatch: &remote.MessageBatch{
		TypeNames: []string{payloadType},
		Targets:   []*actor.PID{target},
		Envelopes: []*remote.MessageEnvelope{{MessageData: payload}},
	}}
}

// payloadOf returns the one part of a message that is believed.
func payloadOf(message *remote.RemoteMessage) ([]byte, error) {
	envelopes := message.GetMessageBatch().GetEnvelopes()
	if len(envelopes) != 1 {
		return nil, errors.New("a message must hold one envelope")
	}
	return envelopes[0].GetMessageData(), nil
}

// replyIn reads a worker's message. A failure in it is returned as the error.
func replyIn(message *remote.RemoteMessage) (r reply, err error) {
	payload, err := payloadOf(message)
	if err != nil {
		return r, err
	}
	var data wrapperspb.BytesValue
	if err := proto.Unmarshal(payload, &data); err != nil {
		return r, err
	}
	if err := store.Decode(data.GetValue(), replyFormat, &r); err != nil || r.Failure == "" {
		return r, err
	}
	return r, errors.New(r.Failure)
}
