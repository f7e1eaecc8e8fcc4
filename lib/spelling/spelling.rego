# METADATA
# description: Finds what a misspelt name may have meant.
package lib.spelling

# Comparing a name with more than this many others, for every finding, would take quadratic time.
scan_limit := 200

# The names that a slip turns into this one, to be looked up: without a character,
# with two characters swapped, or without the first or last word.
corrections(name) := {correction |
	some position, character in split(name, "")
	before := substring(name, 0, position)
	after := substring(name, position + 1, -1)
	some correction in [concat("", [before, after]), concat("", [before, substring(after, 0, 1), character, substring(after, 1, -1)])]
} | {regex.replace(name, `[-_.][^-_.]*$`, ""), regex.replace(name, `^[^-_.]*[-_.]`, "")}

# Those of the names that are a slip or a word away from this one, whatever their case.
near(name, names) := {found |
	count(name) > 2
	slips := [concat("", [substring(name, 0, position), ".{0,2}", substring(name, position + 1, -1)]) |
		some position in numbers.range(0, count(name) - 1)
	]
	pattern := sprintf("(?im)^(%s|%s[-_.].+|.+[-_.]%s)$", [concat("|", slips), name, name])
	some found in regex.find_n(pattern, concat("\n", names), -1)
} | (corrections(name) & names)

# The one of several candidates that is closest in length.
closest(name, candidates) := min([[abs(count(candidate) - count(name)), candidate] | some candidate in candidates])[1]
