package main

import (
	"github.com/a-h/templ"

	"pyxlens/playground"
	"pyxlens/playground/examples"
	"pyxlens/web/pages"
)

func (s sitemap) addTour() error {
	lessons, err := examples.Lessons()
	if err != nil {
		return err
	}
	s["tour/index.html"] = func(site pages.Site) templ.Component { return pages.Tour(site, lessons) }
	for i, lesson := range lessons {
		data := pages.LessonData{
			Name:     lesson.Name,
			Request:  lesson.Request(),
			Report:   playground.Analyze(lesson.Request()),
			Answer:   lesson.Predict.Answer,
			Goals:    lesson.Goals,
			Solution: lesson.Solution,
		}
		var diff string
		for at, file := range lesson.Workspace.Files {
			diff += diffOf(file.Text, lesson.Solution[at].Text)
		}
		s["tour/"+lesson.Name+".html"] = func(site pages.Site) templ.Component {
			return pages.Lesson(site, lessons, i, diff, data)
		}
	}
	return nil
}
