echo half > pick.out
