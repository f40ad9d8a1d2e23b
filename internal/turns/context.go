package turns

import (
	"context"
	"runtime"
)

// Err is ctx.Err for a loop that does nothing but compute. WebAssembly has one
// thread and never pre-empts it, so there the timer of a deadline needs a turn.
func Err(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err()
}
