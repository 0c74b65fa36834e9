package trace
import ("testing";"path/filepath")
func TestRec(t *testing.T){ ps,_:=filepath.Glob("testdata/*.txtar"); for _,p:=range ps { t.Run(filepath.Base(p),func(t *testing.T){recorded(t,p)}) } }
