# METADATA
# description: The entry point for conftest and `opa eval`.
package main

import data.crosscheck.verdicts

deny contains result if some result in verdicts.results("error")

warn contains result if some result in verdicts.results("warning")
