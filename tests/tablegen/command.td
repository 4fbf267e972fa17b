// What spry-tblgen writes, and that it reads files as editors save them.

// RUN: %tblgen --list %s | FileCheck %s --check-prefix=LIST --match-full-lines
// LIST: llvm.b
// LIST-NEXT: llvm.c_d
// LIST-NEXT: llvm.a

// The whole output is a C file that needs nothing else.
// RUN: %tblgen %s --prefix MY_ -o %t.c && FileCheck %s < %t.c && %cc -std=c11 -c %t.c -o %t.o
// CHECK: MY_NONE = 0,
// CHECK-NEXT: MY_b = 1,
// CHECK-NEXT: MY_c = 2,
// CHECK-NEXT: MY_a = 3,
// CHECK: "llvm.b\0"

// RUN: (printf '\357\273\277'; sed 's/$/\r/' %s; printf '// \303\251') > %t-é.td
// RUN: %tblgen %t-é.td --prefix MY_ | diff - %t.c

// RUN: tr "\n" "\r" < %s > %t-cr.td && %tblgen %t-cr.td --prefix MY_ | diff - %t.c

// RUN: not %tblgen 2>&1 | grep usage:

// A guard makes it harmless for a file to include itself.
// RUN: printf '#ifndef G\n#define G\ninclude "%t.self.td"\n#endif' > %t.self.td && %tblgen %t.self.td

// Without LLVM's file, Spry's own vocabulary stands in.
include "llvm/IR/Intrinsics.td"

let Release = 1 in
  def int_a : Intrinsic<[]>;
def int_c : Intrinsic<[llvm_i32_ty], [llvm_ptr_ty], [NoCapture<0>], "llvm.c_d">;
def int_b : Intrinsic<[llvm_anyint_ty]>, LowersTo<"odd \"??/ name">;
