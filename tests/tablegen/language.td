// The language, checked by its own asserts. LLVM's reader must agree with each of them.
// RUN: %tblgen --list %s
// RUN: llvm-tblgen %s -o /dev/null

class Same<string got, string wanted> {
  assert !eq(got, wanted), "got " # got # " instead of " # wanted;
}
class Ints<list<int> got, string wanted> : Same<!interleave(got, " "), wanted>;

// ---- Numbers and bits

def : Ints<[!add(1, 2, 3), !sub(1, 5), !mul(2, 3, -4), !div(-7, 2), 0x1F, 0b101, +3],
           "6 -4 -24 -3 31 5 3">;
def : Ints<[!and(12, 10), !or(12, 10, 1), !xor(12, 10), !not(7), !not(0)], "8 15 6 0 1">;
def : Ints<[!shl(1, 40), !sra(-16, 2), !srl(-1, 60), !logtwo(1025)], "1099511627776 -4 15 10">;
def : Ints<[!lt(1, 2), !le(2, 2), !gt(1, 2), !ge(1, 2), !ne(1, 2), !lt("ab", "b"), !eq(true, 1)],
           "1 1 0 0 1 1 1">;
def : Ints<[!if(0, 1, 2), !cond(false: 1, !eq(1, 1): 2, true: 3)], "2 2">;

def word {
  bits<8> all = 0xA5;
  let all{3-2} = 0b10;
  bits<4> picked = {all{0}, all{7...6}, 1};
  bits<4> negative = -2;
}
class Int<int got, int wanted> : Ints<[got], !cast<string>(wanted)>;
def : Int<word.all, 169>;
def : Int<word.picked, 13>;
def : Int<word.negative, 14>;
def : Int<word.all{5, 4}, 2>;

// ---- Strings

def : Same<"a" "b" # 3 # word, "ab3word">;
def : Same<!strconcat("a\t", [{"b"}], "\\"), "a\t\"b\"\\">;
def : Same<!subst("an", "AN", "banana") # !substr("banana", 4) # !substr("banana", 1, 2),
           "bANANanaan">;
def : Same<!toupper("a1z") # !tolower("A_Z") # !cast<string>(12), "A1Za_z12">;
def : Ints<[!find("banana", "na"), !find("banana", "na", 3), !find("a", "b"), !size("abc"),
            !empty("")], "2 4 -1 3 1">;
def : Same<!repr([1, 2]) # !repr("s"), "[1, 2]\"s\"">;

// ---- Lists

defvar tens = [10, 20, 30, 40];
def : Ints<tens[1...2] # tens[3, 0] # tens[2,] # tens, "20 30 40 10 30 10 20 30 40">;
def : Ints<!listconcat(!tail(tens), [!head(tens)], !listsplat(7, 2)), "20 30 40 10 7 7">;
def : Ints<!range(3) # !range(2, 4) # !range(5, 0, -2) # !range(tens), "0 1 2 2 3 5 3 1 0 1 2 3">;
def : Ints<!listremove(tens, [20, 5]) # !listflatten([[1], []<int>, [2, 3]]), "10 30 40 1 2 3">;
def : Ints<!foreach(x, !filter(y, tens, !gt(y, 20)), !add(x, 1)), "31 41">;
def : Ints<[!foldl(0, tens, total, x, !sub(x, total)), !size(tens), !empty(tens)], "20 4 0">;

// ---- Dags

def op;
def other;
defvar tree = (op 1:$a, "two", $c);
def : Same<!repr(!con(tree, (op 4))), "(op 1:$a, \"two\", ?:$c, 4)">;
def : Same<!repr(!dag(op, [1, 2], ["x", "y"])), "(op 1:$x, 2:$y)">;
def : Same<!repr(!setdagop(!setdagname(!setdagarg(tree, "c", 3), 1, "b"), other)),
           "(other 1:$a, \"two\":$b, 3:$c)">;
def : Same<!repr(!foreach(x, (op op, (op other)), !subst(op, other, x))),
           "(other other, (other other))">;
def : Same<!getdagname(tree, 2) # !getdagarg<string>(tree, 1) # !getdagop(tree), "ctwoop">;
def : Same<!getdagopname(!setdagopname(tree, "n")), "n">;
def : Ints<[!size(tree), !initialized(!getdagarg<int>(tree, 1))], "3 0">;

// ---- Classes: a field follows the last `let` of the fields that it uses

class Shape;
class Shape { int sides = 0; int corners = sides; string name = NAME; }
class Polygon<int n, int size = !mul(n, 10)> : Shape {
  defvar twice = !mul(size, 2);
  let sides = n;
  int around = twice;
}
def square : Polygon<4>;
let sides = 6 in
  def changed : Polygon<3, size = 1>;
let sides = 6 in
  def own : Polygon<3> { let sides = 7; }
def : Ints<[square.corners, square.around, changed.corners, changed.around, own.corners],
           "4 80 6 2 7">;
def : Ints<[Polygon<5>.around, !eq(Polygon<5>, Polygon<5>), !isa<Polygon>(square), !isa<Shape>(op),
            !exists<Shape>("own"), !exists<Shape>("op"), !cast<Shape>("own").sides],
           "100 1 1 0 1 0 7">;
def : Same<square.name, "square">;

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
def : Ints<[Factorial<20>.value], "2432902008176640000">;

deftype Count = int;
class Counted<Count n> { Count count = n; }

// ---- Multiclasses, loops and sets

class Marked { bit mark = true; }
multiclass Pair<int n> {
  def _a : Counted<n>;
  let count = 0 in
    def b_#NAME : Counted<n>;
}
multiclass More<int n> : Pair<n> {
  defm _inner : Pair<!add(n, 1)>;
  if !gt(n, 5) then
    def _big : Counted<99>;
  else
    def _small : Counted<-1>;
}
defset list<Counted> counted = {
  defm x : More<1>;
  let count = 8 in
    defm y : Pair<2>, Marked;
  foreach i = {1-2, 5} in
    foreach suffix = ["p"] in
      def z#i#suffix : Counted<i>;
  foreach i = 1...0 in
    def 2d#i : Counted<i>;
}
def : Same<!interleave(!foreach(c, counted, c # "=" # !cast<string>(c.count)), " "),
           "x_a=1 b_x=0 x_inner_a=2 b_x_inner=0 x_small=-1 y_a=8 b_y=8 z1p=1 z2p=2 z5p=5 "
           "2d1=1 2d0=0">;
def : Same<!interleave(!foreach(m, !instances<Marked>(), !cast<string>(m)), " "), "b_y y_a">;

// A global's name after '#' is plain text.
defvar global = "value";
def : Same<global # global, "valueglobal">;

// ---- The preprocessor

#define YES
#ifdef YES
#ifndef YES
assert false, "skipped";
#else
/* a /* nested */ comment */
defvar reached = 1;
#endif
#else
#ifdef YES
this is not even parsed
#endif
#endif
assert reached, "the branch was taken";
