read a b; [ "$a" -le "$1" ] && exit 42; exit 43
