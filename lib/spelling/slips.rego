package lib.spelling

# How a written name differs from the one that may be meant: by a "typo" or two, or by a "part" that is left out or added.
# Undefined for any other pair, and for siblings such as db-1 and db-2, or db-ro and db-rw.
slip(written, meant) := "typo" if {
	_folded(written) == _folded(meant)
} else := difference if {
	difference := _difference(_folded(written), _folded(meant))
	_without_numbers(written) != _without_numbers(meant)
}

# Those of the names that are one slip from this one, each with its sort of slip.
slips(name, names) := {other: slip(name, other) |
	kept := _kept_by_any_slip(_folded(name))
	some other in names
	other != name
	_has_any(_folded(other), kept)
}

# One slip, or two typos, leave a name's start, end or middle as it is. Testing that first spares most comparisons.
_kept_by_any_slip(name) := [substring(name, 0, 3), substring(name, count(name) - 3, -1), substring(name, 4, count(name) - 8)] if {
	count(name) > 8
} else := [""]

_has_any(text, parts) if {
	some part in parts
	contains(text, part)
}

_folded(name) := strings.replace_n({"_": "-", ".": "-"}, lower(name))

_without_numbers(name) := regex.replace(_folded(name), `-?v?\d+`, "")

_difference(a, b) := "typo" if {
	abs(count(a) - count(b)) <= 2
	max([count(a), count(b)]) >= 4
	regex.replace(a, `\b[a-z]{1,2}\b`, "#") != regex.replace(b, `\b[a-z]{1,2}\b`, "#")
	[x, y] := _without_common_start(a, b)
	[left, right] := _without_common_start(strings.reverse(x), strings.reverse(y))
	_few_typos(left, right, min([count(a), count(b)]))
} else := "part" if {
	count(a) < count(b)
	_is_part(split(a, "-"), split(b, "-"))
} else := "part" if {
	count(b) < count(a)
	_is_part(split(b, "-"), split(a, "-"))
}

_without_common_start(a, b) := [substring(a, start, -1), substring(b, start, -1)] if {
	theirs := split(b, "")
	start := min({at | some at, character in split(a, ""); not character == theirs[at]} | {count(a)})
}

_few_typos(a, b, _) if _one_typo(a, b)

# Two mistakes side by side make another word, as in internal and external.
_few_typos(a, b, length) if {
	length >= 8
	some [head_a, head_b] in _typo_sizes
	_one_typo(substring(a, 0, head_a), substring(b, 0, head_b))
	some [tail_a, tail_b] in _typo_sizes
	between := (count(a) - head_a) - tail_a
	between >= 2
	between == (count(b) - head_b) - tail_b
	substring(a, head_a, between) == substring(b, head_b, between)
	_one_typo(substring(a, head_a + between, -1), substring(b, head_b + between, -1))
}

_typo_sizes := [[0, 1], [1, 0], [1, 1], [2, 2]]

_one_typo(a, b) if max([count(a), count(b)]) == 1

_one_typo(a, b) if {
	count(a) == 2
	a == strings.reverse(b)
}

# Words are left out, but no more than are kept.
_is_part(shorter, longer) if {
	extra := count(longer) - count(shorter)
	extra > 0
	extra <= count(shorter)
	shorter[0] in longer
	some at in numbers.range(0, count(shorter))
	array.concat(array.slice(longer, 0, at), array.slice(longer, at + extra, count(longer))) == shorter
}

# One word is cut short.
_is_part(shorter, longer) if {
	count(shorter) == count(longer)
	[at] := [at | some at, word in shorter; word != longer[at]]
	count(shorter[at]) >= 3
	startswith(longer[at], shorter[at])
}
