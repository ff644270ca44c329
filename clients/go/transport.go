package deckfold

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "deckfold.example/client/gen/deckfold/v1"
)

const (
	firstDelay   = 50 * time.Millisecond
	longestDelay = 2 * time.Second
	firstContact = 5 * time.Second
)

// A transport makes calls that retry, and only to a server that has shown the pinned key.
type transport struct {
	address           string
	credentials       credentials.TransportCredentials
	folder            folder
	patience, silence time.Duration
	token             string
	alive             context.Context // Done once the client is closed.

	pin        atomic.Pointer[pin] // Nil until the server has been reached.
	conn       atomic.Pointer[grpc.ClientConn]
	connecting chan struct{} // A lock whose wait a context can end.
}

func (t *transport) connect(ctx context.Context) (*grpc.ClientConn, error) {
	select {
	case t.connecting <- struct{}{}:
		defer func() { <-t.connecting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if conn := t.conn.Load(); conn != nil {
		return conn, nil
	}
	// Left to itself gRPC would reconnect, and send the token to a server whose key is unchecked.
	var dialed atomic.Bool
	dialOnce := func(ctx context.Context, target string) (net.Conn, error) {
		if dialed.Swap(true) {
			return nil, errors.New("the connection was lost")
		}
		return new(net.Dialer).DialContext(ctx, "tcp", target)
	}
	conn, err := grpc.NewClient("passthrough:///"+strings.TrimPrefix(t.address, tlsScheme),
		grpc.WithTransportCredentials(t.credentials), grpc.WithContextDialer(dialOnce))
	if err != nil {
		return nil, err
	}
	if err := t.checkKey(ctx, conn); err != nil {
		conn.Close()
		return nil, err
	}
	t.conn.Store(conn)
	if t.alive.Err() != nil {
		t.drop(conn)
	}
	return conn, nil
}

func (t *transport) checkKey(ctx context.Context, conn *grpc.ClientConn) error {
	limit := t.silence
	if t.pin.Load() == nil {
		limit = firstContact
	}
	asking, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	server, err := pb.NewPlayerServiceClient(conn).GetServer(asking, &pb.GetServerRequest{})
	if err != nil {
		return err
	}
	pinned, err := t.folder.pin(ctx, server)
	if err == nil {
		t.pin.Store(pinned)
	}
	return err
}

func (t *transport) drop(conn *grpc.ClientConn) {
	if conn != nil && t.conn.CompareAndSwap(conn, nil) {
		conn.Close()
	}
}

// An attempt is one try of a call. It calls progress to earn its patience back.
type attempt func(ctx context.Context, conn *grpc.ClientConn, progress func()) error

func (t *transport) retry(ctx context.Context, try attempt) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.alive, func() { cancel(errClosed) })()
	var giveUpAt time.Time
	delay := firstDelay
	progress := func() { giveUpAt, delay = time.Time{}, firstDelay }
	for t.alive.Err() == nil {
		conn, err := t.connect(ctx)
		if err == nil {
			err = try(t.withToken(ctx), conn, progress)
		}
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		failure, fromGRPC := status.FromError(err)
		if err == nil || !fromGRPC {
			return err
		}
		switch reason := reasonOf(failure); {
		case reason == "" && isBroken(failure.Code()):
			t.drop(conn)
		case reason == "":
			return fail(failure.Code().String(), "%s answered: %s", t.address, failure.Message())
		case reason != "TOO_FAST" && failure.Code() != codes.Unavailable:
			return &Error{reason, failure.Message()}
		}
		if t.pin.Load() == nil {
			return fail(Unreachable, "no Deckfold server answers at %s (%s). Check the address, "+
				"or start one with: deckfold serve", t.address, failure.Message())
		}
		if giveUpAt.IsZero() {
			giveUpAt = time.Now().Add(t.patience)
		} else if time.Now().After(giveUpAt) {
			return fail(Unreachable, "gave up on the server at %s after %s (%s)",
				t.address, t.patience, failure.Message())
		}
		select {
		case <-time.After(delay/2 + rand.N(delay/2)):
			delay = min(2*delay, longestDelay)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return errClosed
}

func (t *transport) withToken(ctx context.Context) context.Context {
	if t.token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+t.token)
}

// isBroken tells the codes that gRPC itself gives when a connection fails.
func isBroken(code codes.Code) bool {
	switch code {
	case codes.Canceled, codes.DeadlineExceeded, codes.Internal, codes.Unavailable, codes.Unknown:
		return true
	}
	return false
}

func reasonOf(failure *status.Status) string {
	for _, detail := range failure.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return info.Reason
		}
	}
	return ""
}

// Invoke lets the generated stubs send a request, and the same one again while patience lasts.
func (t *transport) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	// gRPC would report text that is not UTF-8 with the code of a broken connection.
	if _, err := proto.Marshal(request.(proto.Message)); err != nil {
		return fail("INVALID_REQUEST", "the request cannot be sent: %v", err)
	}
	return t.retry(ctx, func(ctx context.Context, conn *grpc.ClientConn, _ func()) error {
		ctx, cancel := context.WithTimeout(ctx, t.silence)
		defer cancel()
		return conn.Invoke(ctx, method, request, reply, options...)
	})
}

// NewStream completes the stubs' interface. Only a caller knows how to resume: see [follow].
func (t *transport) NewStream(context.Context, *grpc.StreamDesc, string, ...grpc.CallOption) (grpc.ClientStream, error) {
	return nil, errors.ErrUnsupported
}

// A feed is a server's stream, which is opened again whenever it breaks.
type feed[T any] struct {
	open func(context.Context, *grpc.ClientConn) (grpc.ServerStreamingClient[T], error)
	take func(*T) (done bool, err error)
	// Whether the stream's end is the feed's. Otherwise only take can say so.
	finite bool
}

func follow[T any](ctx context.Context, t *transport, f feed[T]) error {
	return t.retry(ctx, func(ctx context.Context, conn *grpc.ClientConn, progress func()) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		silent := time.AfterFunc(t.silence, cancel)
		defer silent.Stop()
		stream, err := f.open(ctx, conn)
		if err != nil {
			return err
		}
		for count := 0; ; count++ {
			silent.Reset(t.silence)
			message, err := stream.Recv()
			silent.Stop()
			switch {
			case err == io.EOF && f.finite:
				return nil
			case err == io.EOF:
				return status.Error(codes.Unavailable, "the stream stopped early")
			case err != nil:
				return err
			case count > 0: // The first message may only repeat the last stream's.
				progress()
			}
			if done, err := f.take(message); done || err != nil {
				return err
			}
		}
	})
}
