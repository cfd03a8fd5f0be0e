printf '%s\n' "$said" >&2
case $code in
0) exit 42 ;;
1 | 2) printf '%s\n' "$said" | LC_ALL=C grep -Eq -e "$crash"; [ $? = 1 ] && exit 43 ;;
101) ;;
*) [ "$code" -lt 126 ] && exit 43 ;;
esac
exit 1
