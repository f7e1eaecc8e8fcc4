# METADATA
# description: The patterns that rule parameters hold.
package lib.matchers

# Whether text matches an unanchored regex that a leading "!" negates. An empty pattern matches anything.
# It is false rather than undefined, because only a defined result is kept for the next call.
# regal ignore:boolean-assignment
matches(pattern, text) := regex.match(trim_prefix(pattern, "!"), text) != startswith(pattern, "!")

any_regex(patterns, text) if {
	some pattern in patterns
	regex.match(pattern, text)
}
