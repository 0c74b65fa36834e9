package resolve

import (
	"path"
	"strings"

	"pyxlens/playground/release"
	"pyxlens/playground/report"
	"pyxlens/playground/syntax"
)

// Finder finds a file that a project was not given, for the file named from: a
// module's by its path from the package root, such as "pkg/mod.pxd", and an
// include by its path as written. It returns nil if there is none.
type Finder interface {
	Find(from, relative string) *syntax.File
}

// Project is a set of parsed files.
type Project struct {
	// Fragment says that the files are pasted text.
	Fragment bool

	files  []*syntax.File
	byName map[string]*syntax.File
	finder Finder
	// bound holds every name that a file binds anywhere, once it is needed.
	bound map[*syntax.File]nameSet
	// exprs is shared with the edited copies, which are tried with the same calls.
	exprs map[string]parsedExpr
}

type parsedExpr struct {
	file *syntax.File
	expr syntax.Expr
}

// NewProject parses the files. The finder may be nil.
func NewProject(files []report.File, fragment bool, finder Finder) *Project {
	p := emptyProject(fragment, finder, map[string]parsedExpr{})
	for _, f := range files {
		p.add(p.parse(f.Name, f.Text))
	}
	return p
}

func emptyProject(fragment bool, finder Finder, exprs map[string]parsedExpr) *Project {
	return &Project{Fragment: fragment, byName: map[string]*syntax.File{}, finder: finder, bound: map[*syntax.File]nameSet{}, exprs: exprs}
}

func (p *Project) parse(name, text string) *syntax.File {
	return syntax.Parse(name, text, syntax.Options{Fragment: p.Fragment})
}

// ParseExpr is syntax.ParseExpr, remembered: the same calls and values are put to
// every parameter, release and fix.
func (p *Project) ParseExpr(text string) (*syntax.File, syntax.Expr) {
	const remembered = 256
	parsed, known := p.exprs[text]
	if !known {
		if len(p.exprs) == remembered {
			clear(p.exprs)
		}
		parsed.file, parsed.expr = syntax.ParseExpr(text)
		p.exprs[text] = parsed
	}
	return parsed.file, parsed.expr
}

// add keeps the first file of each name, so that an edited copy hides the finder's.
func (p *Project) add(file *syntax.File) *syntax.File {
	if known := p.byName[file.Name]; known != nil {
		return known
	}
	p.byName[file.Name] = file
	p.files = append(p.files, file)
	return file
}

// Files lists the files given, then those found so far.
func (p *Project) Files() []*syntax.File { return p.files }

// File is the file with that name, or nil.
func (p *Project) File(name string) *syntax.File { return p.byName[name] }

// find looks for a file by its path from the root, or from the file that names
// it if the path starts with "./". Without a finder the files are tabs, which
// often have no directory, so any tail of the path will do.
func (p *Project) find(from *syntax.File, relative string) *syntax.File {
	beside := path.Join(path.Dir(from.Name), relative)
	if strings.HasPrefix(relative, "./") {
		relative = beside
	}
	if p.finder != nil {
		if file := p.finder.Find(from.Name, relative); file != nil {
			return p.add(file)
		}
		return p.byName[relative]
	}
	if file := p.byName[beside]; file != nil {
		return file
	}
	for rest, more := path.Clean(relative), true; more; _, rest, more = strings.Cut(rest, "/") {
		if file := p.byName[rest]; file != nil && (!strings.HasPrefix(rest, "__init__.") || rest == relative) {
			return file
		}
	}
	return nil
}

// Beside is the file with the same name and another extension, or nil.
func (p *Project) Beside(file *syntax.File, extension string) *syntax.File {
	name := stem(file.Name) + extension
	if found := p.find(file, name); found != nil && found.Name == name && found != file {
		return found
	}
	return nil
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Module resolves the file named main, which must be in the project.
func (p *Project) Module(main string, settings Settings) *Module {
	return p.resolve(p.byName[main], settings, new([release.Count]*Module))
}

// Single resolves one source text as m.pyx.
func Single(source string, r release.Release) *Module {
	return NewProject([]report.File{{Name: "m.pyx", Text: source}}, false, nil).Module("m.pyx", Settings{Release: r})
}

// Under is the same module as another release sees it. It is cached.
func (m *Module) Under(r release.Release) *Module {
	b := m.build
	if b.releases[r] == nil {
		settings := m.Settings
		settings.Release = r
		m.Project.resolve(b.mainFile, settings, b.releases)
	}
	other := b.releases[r]
	if m == b.main {
		return other
	}
	twin := other.build.moduleOf(m.anyFile(), m.Name)
	if m.completed {
		twin.Complete()
	}
	return twin
}

// Edited is the main module after the edits, which may touch several files.
func (m *Module) Edited(edits []report.Edit) *Module {
	old := m.Project
	touched := map[string]bool{}
	for _, e := range edits {
		touched[e.Place.File] = true
	}
	p := emptyProject(old.Fragment, old.finder, old.exprs)
	for _, file := range old.files {
		if touched[file.Name] {
			file = p.parse(file.Name, Apply(file, edits))
		}
		p.add(file)
	}
	return p.Module(m.build.mainFile.Name, m.Settings)
}
