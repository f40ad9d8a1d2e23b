package cover_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/exactcover/cover"
)

func ExampleRead() {
	_, err := cover.Read(strings.NewReader("north south\nnorth suoth\n"))
	fmt.Println(err)
	// Output: line 2, column 7: item "suoth" is not declared on line 1; the nearest name is "south"
}

// A 0/1 matrix is read as readily as Knuth's format, in which it is written.
func ExampleWrite() {
	problem, err := cover.Read(strings.NewReader("a,b,c\n1,0,1\n0,1,0\n"))
	if err != nil {
		log.Fatal(err)
	}
	if err := cover.Write(os.Stdout, problem); err != nil {
		log.Fatal(err)
	}
	// Output:
	// a b c
	// a c
	// b
}
