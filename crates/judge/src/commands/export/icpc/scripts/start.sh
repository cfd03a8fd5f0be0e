#!/bin/sh
# Written by `judge export`. Any exit code but 42 and 43 means that the validator itself broke.
absolute() { case $1 in /*) printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac; }
here=$(absolute "$0")
here=${here%/*}
need() { [ -r "$1" ] || { echo "$1 is missing" >&2; exit 1; }; }
# matches PATTERN FILE...
matches() { LC_ALL=C grep -Eq -e "$@"; case $? in 0) return 0 ;; 1) return 1 ;; *) exit 1 ;; esac; }
