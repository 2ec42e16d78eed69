[ "$credit" = 1 ] || echo "$credit" >"$feedback/score_multiplier.txt"
exit 42
