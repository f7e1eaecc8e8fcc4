# METADATA
# title: CronJob's schedule cannot be parsed
# description: >-
#   A schedule has five fields (minute, hour, day of month, month, day of week) or is a shorthand such as
#   `@daily`. Seconds, years, `L`, `W`, `#` and `H` are not understood.
# custom:
#   severity: error
#   kinds: [CronJob]
#   remedy: Write five fields, as in `30 2 * * 1-5`. Sunday is 0.
package policy.cron_schedule

import data.lib.fields
import data.lib.names
import data.lib.versions

_schedule := object.get(input.object, ["spec", "schedule"], "")

findings contains fields.fault(["spec", "schedule"], "is required") if _schedule == ""

findings contains fields.bad_value(["spec", "schedule"], _schedule, _problem) if _schedule != ""

# Before 1.29 a schedule may start with a time zone.
_text := regex.replace(_schedule, `^(CRON_)?TZ=\S+ +`, "") if {
	not versions.has("time zone in a schedule refused")
} else := _schedule

_columns := regex.find_n(`[^\s\v\x{85}\pZ]+`, _text, -1)

_problem := "must not name a time zone: use spec.timeZone" if {
	contains(_text, "TZ")
} else := `must have a duration such as "90m" or "1h30m" after "@every"` if {
	startswith(_text, "@every ")
	not names.valid("duration", trim_prefix(_text, "@every "))
} else := "must be @yearly, @annually, @monthly, @weekly, @daily, @midnight, @hourly, @every or five fields" if {
	startswith(_text, "@")
	not regex.match(`^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .*)$`, _text)
} else := _columns_problem if {
	not startswith(_text, "@")
}

_columns_problem := sprintf("has %d fields, but needs 5", [count(_columns)]) if {
	count(_columns) != 5
} else := problems[0] if {
	problems := [sprintf("has %q in its %s, which %s", [item, unit.name, problem]) |
		some position, column in _columns
		column != "*"
		unit := _units[position]
		some item in split(column, ",")
		item != ""
		problem := _item_problem(lower(item), unit)
	]
}

# An item is *, a value or a range, with an optional /step.
_item_problem(item, unit) := "needs one step of 1 or more after the slash" if {
	not regex.match(`^[^/]*(/\+?0*[1-9]\d*)?$`, item)
} else := _range_problem(split(split(item, "/")[0], "-"), unit) if {
	not regex.match(`^[*?]($|[-/])`, item)
}

_range_problem(ends, unit) := sprintf("must be a value or a range between %d and %d", [unit.min, unit.max]) if {
	values := [value | some end in array.slice(ends, 0, 2); value := _value(end, unit); value >= unit.min; value <= unit.max]
	count(values) != count(ends)
} else := "must run from low to high" if {
	_value(ends[0], unit) > _value(ends[1], unit)
}

_value(text, unit) := position + unit.min if {
	some position, name in unit.words
	name == text
} else := to_number(regex.find_all_string_submatch_n(`^\+?0*(\d+)$`, text, 1)[0][1])

_units := [
	{"name": "minute", "min": 0, "max": 59},
	{"name": "hour", "min": 0, "max": 23},
	{"name": "day of month", "min": 1, "max": 31},
	{
		"name": "month", "min": 1, "max": 12,
		"words": ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"],
	},
	{"name": "day of week", "min": 0, "max": 6, "words": ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]},
]
