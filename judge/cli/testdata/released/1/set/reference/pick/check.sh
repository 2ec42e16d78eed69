cmp -s "$2" "$3" && exit 0
grep -qx half "$2" || exit 1
echo "points $4" >&2; exit 7
