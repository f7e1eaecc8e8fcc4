# METADATA
# description: Finds what a misspelt name may have meant.
package lib.spelling

# Comparing a name with more than this many others, for every finding, would take quadratic time.
scan_limit := 200

# Those of the names that are worth comparing with this one: all, or past the limit only its corrections.
comparable(name, names) := names if {
	count(names) <= scan_limit
} else := {other | some other in corrections(name); other in names}

# The names that a slip turns into this one, to be looked up: without a character,
# with two characters swapped, or without the first or last word.
corrections(name) := {correction |
	some position, character in split(name, "")
	before := substring(name, 0, position)
	after := substring(name, position + 1, -1)
	some correction in [concat("", [before, after]), concat("", [before, substring(after, 0, 1), character, substring(after, 1, -1)])]
} | {regex.replace(name, `[-_.][^-_.]*$`, ""), regex.replace(name, `^[^-_.]*[-_.]`, "")}

# Those of the names that are a slip or a word away from this one, whatever their case.
near(name, names) := {other |
	count(name) > 2
	wanted := lower(name)
	cuts := [[substring(wanted, 0, at), strings.reverse(substring(wanted, at + 1, -1))] | some at, _ in split(wanted, "")]
	some other in names
	_is_near(wanted, cuts, lower(other))
} | (corrections(name) & names)

# Each cut has what stands before one character of the name, and what stands after it, backwards.
_is_near(name, cuts, other) if {
	abs(count(other) - count(name)) <= 1
	backwards := strings.reverse(other)
	some [before, after] in cuts
	startswith(other, before)
	startswith(backwards, after)
}

_is_near(name, _, other) if {
	contains(other, name)
	some separator in ["-", "_", "."]
	_adds_word(name, separator, other)
}

_adds_word(name, separator, other) if startswith(other, concat("", [name, separator]))

_adds_word(name, separator, other) if endswith(other, concat("", [separator, name]))

# The one of several candidates that is closest in length.
closest(name, candidates) := min([[abs(count(candidate) - count(name)), candidate] | some candidate in candidates])[1]
