//go:build js && wasm

// Command wasm hands the analyzer to the worker that loads it, as a function
// from a request's JSON to a report's, and one that collects garbage.
package main

import (
	"runtime"
	"syscall/js"

	"pyxlens/playground"
)

func main() {
	// A panic is left to end the program: the worker reports it, and is replaced.
	js.Global().Set("pyxlensHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(playground.Handle([]byte(args[0].String())))
	}))
	js.Global().Set("pyxlensCollect", js.FuncOf(func(js.Value, []js.Value) any {
		runtime.GC()
		return nil
	}))
	select {}
}
