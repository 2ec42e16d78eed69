# The checker follows the protocol of CMS. This gives its score in testlib's words.
checker() {
	message=$(cms_checker "$1" "$3" "$2" 2>&1 >"$feedback/score.tmp") || return 3
	given=$(head -n 1 "$feedback/score.tmp" | tr -d ' \t\r')
	rm -f "$feedback/score.tmp"
	case $message in "Judge Failure"*) return 3 ;; esac
	printf 'points %s %s\n' "${given:-none}" "$message" | head -n 1 >&2
	return 7
}
