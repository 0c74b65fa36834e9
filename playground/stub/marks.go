package stub

import "pyxlens/playground/report"

func marks(w *writer) []report.StubMark { return nil }
