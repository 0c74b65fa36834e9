package trace

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"pyxlens/playground/release"
	"pyxlens/playground/resolve"
)

// Words swapped at random make programs that nobody would write. Each call must
// still get an answer, and the same one again: a run leaves nothing behind.
func TestScrambledProgramsGetSteadyAnswers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	word := regexp.MustCompile(`[A-Za-z_]\w*|\d+`)
	for i, path := range paths {
		archive, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		p := readProgram(archive)
		for seed := *firstSeed; seed < *firstSeed+*seedCount*3; seed++ {
			random := rand.New(rand.NewPCG(seed, uint64(i)))
			words := word.FindAllString(p.Files[p.Main], -1)
			scramble := func(text string, rarity int) string {
				return word.ReplaceAllStringFunc(text, func(w string) string {
					if random.IntN(rarity) == 0 {
						return words[random.IntN(len(words))]
					}
					return w
				})
			}
			m := pasted(scramble(p.Files[p.Main], 40), nil).Under(release.Release(random.IntN(release.Count)))
			// Follow the bodies even where the compiler would refuse the file.
			m.Errors = nil
			Suggest(m)
			for range 150 {
				call := scramble(p.Calls[random.IntN(len(p.Calls))], 6)
				if first, again := Call(m, call), Call(m, call); first.Outcome == "" || first.Summary == "" || !reflect.DeepEqual(first, again) {
					t.Fatalf("%s, seed %d: %s\n%+v\n%+v", path, seed, call, first, again)
				}
			}
		}
	}
}

func BenchmarkStory(b *testing.B) {
	m := resolve.Single(story, release.V3_0)
	b.ReportAllocs()
	for b.Loop() {
		m.Traced = nil
		Run(m, `Pool(0, {"max_size": 4}).size`, Options{})
	}
}
