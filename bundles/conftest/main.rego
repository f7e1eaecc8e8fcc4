# METADATA
# description: The entry point for conftest and `opa eval`.
package main

import data.crosscheck.verdicts

deny contains result if some ["error", result] in verdicts.results

warn contains result if some ["warning", result] in verdicts.results
