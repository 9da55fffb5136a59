package workers

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"log/slog"
	"runtime"
	"strings"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

// DefaultAddress is where a worker listens unless told otherwise.
const DefaultAddress = "127.0.0.1:7070"

// mostSessions bounds the jobs that a worker serves at once.
const mostSessions = 16

// Options are the settings that a worker and a pool share.
type Options struct {
	// Secret may be nil only on loopback.
	Secret *Secret
	// Version is what the function [Version] returns. Both ends must have the same.
	Version string
	// Log is told who joins, leaves and is refused.
	Log *log.Logger
}

// A Worker plays matches, and works out shards, for the coordinators that call it.
type Worker struct {
	Options
	cores    int
	system   *actor.ActorSystem
	node     *remote.Remote
	sessions chan struct{} // holds a token for each
	shelf    shelf
	refusals refusals
}

// Listen starts a worker that plays on so many cores, or with 0 on all.
func Listen(address string, cores int, options Options) (_ *Worker, err error) {
	host, port, err := options.Secret.admit(address)
	if err != nil {
		return nil, err
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]" // Proto.Actor joins host and port with a bare colon
	}
	transport, err := options.Secret.credentials()
	if err != nil {
		return nil, err
	}
	w := &Worker{Options: options, cores: cmp.Or(cores, runtime.GOMAXPROCS(0)), sessions: make(chan struct{}, mostSessions)}
	w.refusals.log = options.Log
	// The default logger would print the contents of messages.
	w.system = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) }))
	w.node = remote.NewRemote(w.system, remote.Configure(host, port, remote.WithServerOptions(
		grpc.Creds(loggedCredentials{transport, &w.refusals}),
		grpc.ForceServerCodecV2(newCodec()),
		grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
		grpc.ReadBufferSize(bufferSize), grpc.WriteBufferSize(bufferSize),
		grpc.ConnectionTimeout(pingAfter),
		grpc.MaxConcurrentStreams(mostSessions),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: pingAfter, Timeout: pingAfter}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: pingAfter / 2}),
		grpc.UnaryInterceptor(refuseCall),
		grpc.StreamInterceptor(w.serve),
	)))
	// Start reports a busy port by panicking.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v; choose another address", cause)
		}
	}()
	w.node.Start()
	return w, nil
}

// Address returns where the worker listens, with the port that it was given.
func (w *Worker) Address() string { return w.system.Address() }

// Close ends all sessions at once. Their coordinators hand the work out again.
func (w *Worker) Close() {
	w.node.Shutdown(false)
	w.system.Shutdown()
}

// refuseCall stands before the node's unary methods, which all panic.
func refuseCall(context.Context, any, *grpc.UnaryServerInfo, grpc.UnaryHandler) (any, error) {
	return nil, status.Error(codes.Unimplemented, "a worker only plays and learns")
}

// serve gives a caller of the right version a session, and has the node deliver its stream there.
func (w *Worker) serve(node any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, deliver grpc.StreamHandler) error {
	caller, _ := peer.FromContext(stream.Context())
	if version := strings.Join(metadata.ValueFromIncomingContext(stream.Context(), versionHeader), ", "); version != w.Version {
		w.refusals.tell(caller.Addr, fmt.Sprintf("it is version %.200q", version))
		return status.Errorf(codes.FailedPrecondition, "it is version %s, and the caller is version %.200s; use the same build at both ends", w.Version, version)
	}
	select {
	case w.sessions <- struct{}{}:
		defer func() { <-w.sessions }()
	default:
		return status.Errorf(codes.ResourceExhausted, "it is already serving %d jobs", mostSessions)
	}

	s := newSession(w, stream, caller.Addr.String())
	// The session runs on the stream's own goroutine. So its mailbox, which has no
	// bound, holds one request, and a caller that sends too fast has to wait.
	s.pid = w.system.Root.Spawn(actor.PropsFromFunc(s.receive, actor.WithDispatcher(actor.NewSynchronizedDispatcher(1))))
	defer w.system.Root.Stop(s.pid)
	defer s.close()
	return deliver(node, s)
}
