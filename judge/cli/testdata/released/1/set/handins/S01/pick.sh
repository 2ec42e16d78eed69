cp pick.in pick.out
