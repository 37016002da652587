package herbrand_test

import (
	"fmt"

	"github.com/thicket/thicket/parser"
)

func ExampleTerm_Abridge() {
	atom, _ := parser.Term("append([1,2,3,4,5,6,7,8], [], [1,2,3,4,5,6,7,8])")
	fmt.Println(atom.Abridge(18))
	// Output: append([1,2,3|...],[],[1,2,3|...])
}
