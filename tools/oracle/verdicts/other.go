package verdicts

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// ScoreOther scores another validator. It is given a folder with a file for each case, and lists the files that it refuses.
func ScoreOther(cases []Case, validate func(folder string) ([]string, error)) (score Score, err error) {
	scratch, err := os.MkdirTemp("", "crosscheck-verdicts-")
	if err != nil {
		return score, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	objects, folder := make([]Object, len(cases)), filepath.Join(scratch, "objects")
	for index, each := range cases {
		objects[index] = each.Object
	}
	err = writeObjects(folder, objects)
	// Not every validator reads files that end in .json.
	for index := 0; err == nil && index < len(cases); index++ {
		file := filepath.Join(folder, fileName(index))
		err = os.Rename(file, file+".yaml")
	}
	if err != nil {
		return score, err
	}
	refused, err := validate(folder)
	rejections := map[string]string{}
	for _, file := range refused {
		rejections[strings.TrimSuffix(filepath.Base(file), ".yaml")] = "refused"
	}
	score.add(cases, rejections)
	return score, err
}
