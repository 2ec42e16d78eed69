// Scores an output. Usage: check INPUT ANSWER OUTPUT
//
// It prints a score from 0 to 1 on stdout, and a message on stderr.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

func wordsOf(path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return strings.Fields(string(text))
}

func finish(score float64, message string) {
	fmt.Printf("%f\n", score)
	fmt.Fprintln(os.Stderr, message)
	os.Exit(0)
}

func main() {
	n := wordsOf(os.Args[1])[0]
	fewest := len(wordsOf(os.Args[2]))
	words := wordsOf(os.Args[3])
	sum := 0
	// A file that is handed in may hold anything, and that must not crash this program.
	for _, word := range words {
		root, err := strconv.Atoi(word)
		if err != nil || root < 1 || root > 999 {
			finish(0, "the output is not a list of small positive integers")
		}
		sum += root * root
	}
	if strconv.Itoa(sum) != n {
		finish(0, "the squares do not add up to n")
	}
	if len(words) < fewest {
		fewest = len(words)
	}
	finish(float64(fewest)/float64(len(words)), fmt.Sprint(len(words), " squares"))
}
