said=$feedback/judgemessage.txt
printed=$feedback/stdout.txt
output=$feedback/output.txt
: > "$printed" && : > "$output" || exit 1

finish() { cat "$printed" >> "$said"; exit "$1"; }
wrote() { matches "$1" "$said" "$printed"; }

# unless_enough SCORE ends the script, unless the score accepts. full_score is the number that does,
# or "positive" or "raw".
unless_enough() {
    awk -v score="$1" -v full="$full_score" 'BEGIN {
        if (score !~ /^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$/) exit full == "positive" ? 0 : 1
        if (full == "positive") exit score + 0 > 0 ? 0 : 43
        if (score + 0 < 0 || full != "raw" && score / full > 1 + 1e-9) exit 1
        exit full == "raw" || score / full >= 1 - 1e-9 ? 0 : 43
    }' || finish $?
}

# unless_full_share EXIT_CODE does the same after a CMS checker.
unless_full_share() {
    [ "$1" = 0 ] || finish 1
    score=$(awk 'NF { sub(/\r$/, ""); $1 = $1; print; exit }' "$printed")
    printf '%s\n' "$score" | grep -Eq '^0+\.?0*$' && finish 43
    unless_enough "$score"
}

# unless_accepted EXIT_CODE CRASH_PATTERN ends the script, unless the program accepted.
unless_accepted() {
    case $1 in 1 | 2 | 101) matches "$2" "$said" && finish 1 ;; esac
    wrote "^partially correct \\($full_pc\\)" && return
    # testlib's _pc(n) exits with n, or with 50 + n, whatever else that code means.
    wrote "(^|[^\"'])partially correct \\(($1|$(($1 - 50))|$(($1 + 206))|$(($1 + 256)))\\)" && finish 43
    says_ok=false
    case $(tail -n 1 "$said") in "ok "*) says_ok=true ;; esac
    $says_ok || { wrote '^partially correct($|[^ ]| [^(])' && finish 43; }
    case $1 in
    0)
        $says_ok && return
        # A share of the score, an error or a rejection shows that 0 does not mean success here.
        first=$(awk 'NF { print; exit }' "$printed") || finish 1
        last=$(awk 'NF { line[FILENAME] = $0 } END { for (file in line) print line[file] }' "$said" "$printed") || finish 1
        printf '%s\n' "$first" | grep -Eq '^[[:space:]]*(0+\.?[0-9]*|\.[0-9]+|1\.?0*|[0-9.]+[eE]-[0-9]+)[[:space:]]*$' && finish 1
        matches "$2" "$said" && finish 1
        rejection='^[[:space:]]*(wrong|wa|fail|incorrect|rejected|unexpected eof)'
        printf '%s\n' "$first" "$last" | grep -Ei "$rejection([^[:alnum:]]|\$)" |
            grep -Eivq "$rejection[ :=]*0[[:space:]]*\$" && finish 1
        ;;
    1 | 2 | 4 | 8) finish 43 ;;
    3) finish "$exit_on_fail" ;;
    7)
        # The score follows the first "points" of the last line that has one: a message may have more.
        score=$(awk '{
            for (at = 1; at < NF; at++) {
                word = $(at + 1)
                if ($at ~ /points$/ && word ~ /^(points_info=.*|[-+]?[0-9.]+([eE][-+]?[0-9]+)?\r?)$/) {
                    score = word
                    break
                }
            }
        } END { sub(/\r$/, "", score); print score }' "$printed" "$said")
        [ -n "$score" ] || finish 1
        unless_enough "${score#points_info=}"
        ;;
    *) finish 1 ;;
    esac
}

# A solution that has quit early is at fault, and not the interactor that it left alone.
reject_if_abandoned() {
    case $1 in 1 | 2 | 101)
        matches "EOFError|NoSuchElementException|with base 10: ''|BrokenPipe|EPIPE" "$said" && finish 43 ;;
    esac
}

