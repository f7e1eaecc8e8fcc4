package custom

import "github.com/crosscheck/crosscheck/runner/internal/manifest"

// A pathSet is a tree of paths, so that an object with many mistakes takes no longer for each.
type pathSet struct {
	member   bool
	children map[any]*pathSet
}

func (s *pathSet) add(paths ...manifest.Path) {
	for _, path := range paths {
		node := s
		for _, step := range path {
			if node.children == nil {
				node.children = map[any]*pathSet{}
			}
			if node.children[step] == nil {
				node.children[step] = &pathSet{}
			}
			node = node.children[step]
		}
		node.member = true
	}
}

// at returns the members at or below path, or nil when there are none.
func (s *pathSet) at(path manifest.Path) *pathSet {
	for _, step := range path {
		if s = s.children[step]; s == nil {
			return nil
		}
	}
	if !s.member && len(s.children) == 0 {
		return nil
	}
	return s
}

// reaches reports whether a member lies at or below path.
func (s *pathSet) reaches(path manifest.Path) bool {
	return s.at(path) != nil
}

// covers reports whether path lies at or below a member.
func (s *pathSet) covers(path manifest.Path) bool {
	for _, step := range path {
		if s.member {
			return true
		}
		if s = s.children[step]; s == nil {
			return false
		}
	}
	return s.member
}
