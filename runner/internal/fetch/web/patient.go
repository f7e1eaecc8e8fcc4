package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const (
	mostAttempts   = 4
	firstPause     = 250 * time.Millisecond
	longestPause   = time.Minute
	longestSilence = 45 * time.Second
)

// passing lists the statuses of a fault that may pass, and so is worth another attempt.
var passing = []int{
	http.StatusRequestTimeout, http.StatusTooManyRequests,
	http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
}

// patient tries again after a fault that may pass, and bounds each answer's size and silences.
type patient struct {
	next           http.RoundTripper
	pause, silence time.Duration
	// unreachable holds the error of each host that took no connection, so that its other downloads fail at once.
	unreachable sync.Map
}

func (p *patient) RoundTrip(request *http.Request) (*http.Response, error) {
	if err, isDown := p.unreachable.Load(request.URL.Host); isDown {
		return nil, err.(error)
	}
	for attempt := 1; ; attempt++ {
		response, err := p.try(request)
		if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" && request.Context().Err() == nil {
			p.unreachable.Store(request.URL.Host, err)
		}
		pause, again := p.pauseAfter(attempt, response, err)
		if !again {
			return response, err
		}
		if err == nil {
			_ = response.Body.Close()
		}
		select {
		case <-request.Context().Done():
			return nil, context.Cause(request.Context())
		case <-time.After(pause):
		}
	}
}

func (p *patient) pauseAfter(attempt int, response *http.Response, err error) (pause time.Duration, again bool) {
	pause = p.pause << (attempt - 1)
	if err != nil {
		return pause, attempt < mostAttempts && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET))
	}
	asked := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(asked, 10, 32); err == nil {
		pause = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(asked); err == nil {
		pause = time.Until(date)
	}
	return pause, attempt < mostAttempts && pause <= longestPause && slices.Contains(passing, response.StatusCode)
}

func (p *patient) try(request *http.Request) (response *http.Response, err error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	body := &boundedBody{ctx: ctx, cancel: cancel, silence: p.silence}
	body.alarm = time.AfterFunc(p.silence, func() { cancel(fmt.Errorf("the server was silent for %s", p.silence)) })
	if request = request.WithContext(ctx); request.GetBody != nil {
		request.Body, err = request.GetBody()
	}
	if err == nil {
		response, err = p.next.RoundTrip(request)
	}
	if err != nil {
		defer body.release()
		return nil, body.explain(err)
	}
	body.ReadCloser, response.Body = response.Body, body
	if response.ContentLength > source.MaxFileSize {
		_ = body.Close()
		return nil, source.ErrTooLarge
	}
	return response, nil
}

type boundedBody struct {
	io.ReadCloser
	ctx     context.Context
	cancel  context.CancelCauseFunc
	alarm   *time.Timer
	silence time.Duration
	read    int
}

func (b *boundedBody) Read(into []byte) (int, error) {
	count, err := b.ReadCloser.Read(into)
	if b.read += count; b.read > source.MaxFileSize {
		return 0, source.ErrTooLarge
	}
	b.alarm.Reset(b.silence)
	return count, b.explain(err)
}

// explain gives the limit that was passed in place of "context canceled".
func (b *boundedBody) explain(err error) error {
	if err != nil && !errors.Is(err, io.EOF) && b.ctx.Err() != nil {
		return context.Cause(b.ctx)
	}
	return err
}

func (b *boundedBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}

func (b *boundedBody) release() {
	b.alarm.Stop()
	b.cancel(nil)
}
