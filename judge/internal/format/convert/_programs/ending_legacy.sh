# An interactive package cannot declare scores, so there only a part of the points is written.
[ -z "$interactor" ] || [ "$credit" != 1 ] || exit 42
if [ -n "$policy" ]; then
	LC_ALL=C awk -v credit="$credit" -v worth="$worth" 'BEGIN { printf "%.12f\n", credit * worth }' >"$feedback/score.txt"
fi
exit 42
