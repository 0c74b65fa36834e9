package examples

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestAMistakeInALessonIsNamed(t *testing.T) {
	const dir = "tour/01-annotations-are-checks"
	good, err := tour.ReadFile(dir + "/lesson.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, mistake := range []struct{ old, new, solved, want string }{
		{"[[claim]]", "[[clam]]", "m.pyx", "unknown setting clam"},
		{"answer = 2", "answer = 0", "m.pyx", "predict.answer"},
		{"## Hint", "## Clue", "m.pyx", "Why, Task and Hint"},
		{"\n+++\n", "\n", "m.pyx", "TOML between"},
		{"", "", "other.pyx", "changes other.pyx"},
	} {
		_, err := readLesson(fstest.MapFS{
			dir + "/lesson.md":                  {Data: []byte(strings.Replace(string(good), mistake.old, mistake.new, 1))},
			dir + "/m.pyx":                      {},
			dir + "/solution/" + mistake.solved: {},
		}, dir)
		if err == nil || !strings.Contains(err.Error(), mistake.want) {
			t.Errorf("got %v, want an error about %q", err, mistake.want)
		}
	}
}
