package trace

import "slices"

// A wrapper is a callable of the standard library's that hands its call on to another.
type wrapper struct {
	path   string
	target object
	// given are the arguments that functools.partial puts first.
	given arguments
	used  bool
}

const wrapperPaths = "functools.partial functools.lru_cache functools.cache contextlib.contextmanager typing.NewType"

func (t *tracer) newWrapper(path string, args arguments) object {
	switch {
	case path == "typing.NewType" && args.between(2, 2):
		return opaque(&wrapper{path: path})
	case len(args.values) > 0 && args.values[0] != none && t.isCallable(args.values[0]):
		return opaque(&wrapper{path: path, target: args.values[0], given: arguments{args.values[1:], args.keywords}})
	case path != "functools.lru_cache":
		t.unmodelled()
	}
	// The options of lru_cache make no difference to a first call.
	return libraryValue(path)
}

func (t *tracer) callWrapper(w *wrapper, args arguments) object {
	switch w.path {
	case "typing.NewType":
		if !args.between(1, 1) {
			t.unmodelled()
		}
		return args.values[0]
	case "contextlib.contextmanager":
		t.call(w.target, args)
		return foreign("_GeneratorContextManager", nil)
	case "functools.partial":
		all := arguments{slices.Concat(w.given.values, args.values), slices.Clone(w.given.keywords)}
		for _, k := range args.keywords {
			t.addKeyword(&all, k.Name, k.Value)
		}
		return t.call(w.target, all)
	}
	if w.used || len(args.keywords) > 0 || t.unhashable(tuple(args.values...)) != nil {
		t.stop("the cache in front of " + t.code() + " is not followed")
	}
	w.used = true
	t.undo = append(t.undo, func() { w.used = false })
	return t.call(w.target, args)
}
