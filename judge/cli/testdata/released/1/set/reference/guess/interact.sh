read n < "$1"; echo $n; read said && [ "$said" = "$n" ] && exit 42; exit 43
