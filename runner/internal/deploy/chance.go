package deploy

import "context"

type againKey struct{}

// IsAgain reports whether a chart is being rendered once more, as a later upgrade would: with other random values, time and revision.
func IsAgain(ctx context.Context) bool {
	return ctx.Value(againKey{}) != nil
}

func again(ctx context.Context) context.Context {
	return context.WithValue(ctx, againKey{}, true)
}
