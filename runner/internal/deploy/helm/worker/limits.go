package worker

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/repeatable"
)

// The limits on one rendering, of which Helm has none. Unlike those of the sandbox, they can name the line.
const (
	maxSteps       = 500_000
	maxStackFrames = 5_000
)

var (
	errTooManySteps = fmt.Errorf("the template loops or recurses past the limit of %d steps", maxSteps)
	errTooDeep      = fmt.Errorf("the template recurses without end: it passed the limit of %d nested calls", maxStackFrames)
)

// stepFunc is the template function that enforces the limits. It prints nothing.
const stepFunc = "crosscheckStep"

// stepInData is put before text among the values and files that calls tpl, and so might call itself.
const stepInData = "{{" + stepFunc + "}}"

var callsTpl = regexp.MustCompile(`\{\{[^}]*\btpl\b`)

// withSteps calls stepFunc at the start of a template, and of every loop and definition in it. Lines keep their numbers.
func withSteps(name, text string) string {
	var guarded strings.Builder
	step := func(line int, closer string) { fmt.Fprintf(&guarded, `{{%s %q %d %s`, stepFunc, name, line, closer) }
	step(1, "}}")
	for piece := range pieces(text) {
		guarded.WriteString(piece.text)
		if keyword := piece.keyword(); keyword != "range" && keyword != "define" && keyword != "block" {
			continue
		}
		if strings.HasSuffix(piece.text, "-}}") {
			step(piece.line, "-}}")
		} else {
			step(piece.line, "}}")
		}
	}
	return guarded.String()
}

// withStepsInData returns value with stepInData added. It changes maps and lists in place.
func withStepsInData(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			value[key] = withStepsInData(field)
		}
	case []any:
		for i, item := range value {
			value[i] = withStepsInData(item)
		}
	case string:
		if strings.Contains(value, "tpl") && callsTpl.MatchString(value) && !strings.HasPrefix(value, stepInData) {
			return stepInData + value
		}
	}
	return value
}

// limitError is a limit that was passed, worded as Helm words a failure.
type limitError struct {
	cause error
	place []any
}

func (e limitError) Error() string {
	return fmt.Sprintf("execution error at (%v:%v): %v", e.place[0], e.place[1], e.cause)
}

func (e limitError) Unwrap() error {
	return e.cause
}

// withinLimits adds to funcs and calls execute, which must give them to the templates. It calls entered whenever they turn to another file.
func withinLimits(funcs template.FuncMap, entered func(name string), execute func(funcs template.FuncMap) error) (err error) {
	steps, place := 0, []any{"", 0}
	maps.Copy(funcs, boundedFuncs())
	funcs["deepCopy"], funcs["mustDeepCopy"] = deepCopy, deepCopy
	funcs[stepFunc] = func(at ...any) string {
		steps++
		if len(at) > 0 {
			if name, _ := at[0].(string); name != place[0] && !isPartial(name) {
				entered(name)
			}
			place = at
		}
		if cause := passedLimit(steps); cause != nil {
			err = limitError{cause: cause, place: place}
			// An error would be wrapped at every level, at a cost that is quadratic in the depth.
			runtime.Goexit()
		}
		return ""
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = execute(funcs)
	}()
	<-done
	return err
}

func passedLimit(steps int) error {
	const stackCheckEvery = 64
	switch {
	case steps > maxSteps:
		return errTooManySteps
	case steps%stackCheckEvery == 0 && runtime.Callers(maxStackFrames, make([]uintptr, 1)) > 0:
		return errTooDeep
	}
	return nil
}

// boundedFuncs replace the functions that can fill the memory in one step.
func boundedFuncs() template.FuncMap {
	untilStep, _ := sprig.GenericFuncMap()["untilStep"].(func(int, int, int) []int)
	seq, _ := sprig.GenericFuncMap()["seq"].(func(...int) string)
	count := func(start, stop, step int) ([]int, error) {
		if step != 0 && (stop-start)/step > repeatable.MaxLength {
			return nil, repeatable.ErrTooLong
		}
		return untilStep(start, stop, step), nil
	}
	indent := func(width int, text string) (string, error) {
		if width > repeatable.MaxLength/(strings.Count(text, "\n")+1) {
			return "", repeatable.ErrTooLong
		}
		margin := strings.Repeat(" ", width)
		return margin + strings.ReplaceAll(text, "\n", "\n"+margin), nil
	}
	return template.FuncMap{
		"indent": indent,
		"nindent": func(width int, text string) (string, error) {
			indented, err := indent(width, text)
			return "\n" + indented, err
		},
		"untilStep": count,
		"seq": func(bounds ...int) (string, error) {
			if len(bounds) > 0 && max(slices.Max(bounds), 0)-min(slices.Min(bounds), 0) > repeatable.MaxLength {
				return "", repeatable.ErrTooLong
			}
			return seq(bounds...), nil
		},
		"until": func(stop int) ([]int, error) { return count(0, stop, max(-1, min(1, stop))) },
		"repeat": func(times int, text string) (string, error) {
			if text != "" && times > repeatable.MaxLength/len(text) {
				return "", repeatable.ErrTooLong
			}
			return strings.Repeat(text, times), nil
		},
	}
}
